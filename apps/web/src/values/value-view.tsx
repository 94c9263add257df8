import { type EmbeddingValue, itemTypeOf, type PortType, StoredValue, type VoiceValue } from '@weir/core';
import { MicVocal } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { asFile } from './artifacts.ts';
import { EmbeddingView } from './embedding-view.tsx';
import { FileView } from './file-view.tsx';
import { JsonView } from './json-view.tsx';
import { useT } from './locales/index.ts';
import { usePaged } from './paged.tsx';
import { Stored } from './stored.tsx';
import { TextView } from './text-view.tsx';

const FIRST_ITEMS = 10;
/** Lists of these read best as one tree. */
const PLAIN_DATA = ['json', 'number', 'boolean'];

interface ValueViewProps {
  value: unknown;
  /** Left out, the value's own shape decides. */
  type?: PortType | 'any';
  /** The port's name, for downloads and screen readers. */
  name?: string;
}

/** Shows a value of any port type. */
export const ValueView = memo(function AnyValue({ value, type = 'any', name = 'value' }: ValueViewProps): ReactNode {
  if (value instanceof StoredValue) {
    return <Stored stored={value}>{(loaded) => <ValueView value={loaded} type={type} name={name} />}</Stored>;
  }
  if (typeof value === 'string') return <TextView text={value} name={name} />;
  if (typeof value !== 'object' || value === null) {
    return <p className="rounded-lg border bg-surface px-2.5 py-1.5 font-mono text-xs leading-5">{String(value)}</p>;
  }
  const file = asFile(value);
  if (file) return <FileView file={file} name={name} />;
  if (type === 'embedding') return <EmbeddingView embedding={value as EmbeddingValue} name={name} />;
  if (type === 'voice') return <VoiceView voice={value as VoiceValue} />;
  const itemType = itemTypeOf(type);
  if (itemType && Array.isArray(value) && !PLAIN_DATA.includes(itemType)) {
    return <ListView items={value} type={itemType} name={name} />;
  }
  return <JsonView value={value} name={name} />;
});

function VoiceView({ voice }: { voice: VoiceValue }): ReactNode {
  return (
    <div className="flex items-center gap-2.5 rounded-lg border bg-surface px-2.5 py-2">
      <MicVocal className="text-faint" />
      <div className="min-w-0">
        <p className="truncate font-medium">{voice.name ?? voice.id}</p>
        <p className="truncate text-xs text-muted">
          {voice.connection}/{voice.model} · {voice.id}
        </p>
      </div>
    </div>
  );
}

function ListView({ items, type, name }: { items: unknown[]; type: PortType; name: string }): ReactNode {
  const t = useT();
  const { shown, more } = usePaged(items.length, FIRST_ITEMS);
  if (items.length === 0) return <p className="text-muted italic">{t('emptyList')}</p>;
  if (type === 'text' && items.length > FIRST_ITEMS / 2) return <JsonView value={items} name={name} />;
  return (
    <div className="flex flex-col gap-1.5">
      {items.slice(0, shown).map((item, index) => (
        <div key={index} className="grid grid-cols-[auto_minmax(0,1fr)] gap-2">
          <span className="pt-2 font-mono text-xs leading-5 text-muted">{index}</span>
          <ValueView value={item} type={type} name={`${name}-${index}`} />
        </div>
      ))}
      {more}
    </div>
  );
}

interface ValueListProps {
  values: Record<string, unknown>;
  typeOf?: (name: string) => PortType | 'any' | undefined;
}

/** Values under their ports' names: a node's inputs, a run's outputs. */
export function ValueList({ values, typeOf }: ValueListProps): ReactNode {
  return (
    <dl className="flex flex-col gap-3">
      {Object.entries(values).map(([name, value]) => (
        <div key={name} data-value={name}>
          <dt className="mb-1 flex items-baseline justify-between gap-2 text-xs">
            <span className="truncate font-medium">{name}</span>
            <span className="font-mono text-[11px] text-muted">{typeOf?.(name)}</span>
          </dt>
          <dd>
            <ValueView value={value} type={typeOf?.(name)} name={name} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
