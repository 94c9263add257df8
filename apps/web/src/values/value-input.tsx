import { useQuery } from '@tanstack/react-query';
import { isFileType, itemTypeOf, type PortType, type VoiceValue, voiceValueSchema } from '@weir/core';
import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { trpc } from '../api/client.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { errorMessage } from '../ui/error-message.ts';
import { Field } from '../ui/field.tsx';
import { Select, Textarea } from '../ui/input.tsx';
import type { Medium } from './artifacts.ts';
import { DraftError, JsonInput, NumberInput } from './draft-input.tsx';
import { FileInput } from './file-input.tsx';
import { useT } from './locales/index.ts';

/** A longer list is edited as JSON. */
const MOST_ROWS = 20;
const IN_ROWS = ['text', 'number', 'boolean', 'voice'];
const EMPTY_VALUES: Record<string, unknown> = { text: '', number: 0, boolean: false, json: null };

/** Files, voices and embeddings have none. */
export const emptyValueOf = (type: PortType): unknown => (itemTypeOf(type) ? [] : EMPTY_VALUES[type]);

interface ValueInputProps {
  type: PortType;
  /** `undefined` while there is none. */
  value: unknown;
  onChange: (value: unknown) => void;
}

/** A control for a value of any port type, to be put in a `Field`. */
export function ValueInput({ type, value, onChange }: ValueInputProps): ReactNode {
  const t = useT();
  const itemType = itemTypeOf(type);
  if (isFileType(type)) {
    return <FileInput type={type as Medium} files={value ? [value] : []} onChange={([file]) => onChange(file)} />;
  }
  if (itemType && isFileType(itemType)) {
    return (
      <FileInput multiple type={itemType as Medium} files={Array.isArray(value) ? value : []} onChange={onChange} />
    );
  }
  if (itemType && IN_ROWS.includes(itemType)) {
    return <ListInput type={itemType} value={value} onChange={onChange} />;
  }
  switch (type) {
    case 'text':
      return (
        <Textarea
          rows={1}
          className="min-h-8!"
          value={typeof value === 'string' ? value : ''}
          onChange={(event) => onChange(event.target.value)}
        />
      );
    case 'number':
      return <NumberInput value={typeof value === 'number' ? value : undefined} onChange={onChange} />;
    case 'boolean':
      return (
        <Select
          value={String(value ?? '')}
          onChange={({ target }) => onChange(target.value ? target.value === 'true' : undefined)}
        >
          <option value="">{t('choose')}</option>
          <option value="true">{t('yes')}</option>
          <option value="false">{t('no')}</option>
        </Select>
      );
    case 'voice':
      return <VoiceInput value={voiceValueSchema.safeParse(value).data} onChange={onChange} />;
    default:
      return <JsonInput value={value} onChange={onChange} placeholder={itemType ? '[ ]' : '{ }'} />;
  }
}

function ListInput({ type, value, onChange }: ValueInputProps): ReactNode {
  const t = useT();
  const [wantsJson, setWantsJson] = useState(false);
  const items: unknown[] = Array.isArray(value) ? value : [];
  const asJson = wantsJson || items.length > MOST_ROWS;
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      {asJson ? (
        <JsonInput value={value} onChange={onChange} placeholder="[ ]" />
      ) : (
        items.map((item, index) => (
          <div key={index} className="flex items-start gap-1">
            <Field label={t('item', { index })} className="flex-1 gap-0! *:first:sr-only">
              <ValueInput type={type} value={item} onChange={(changed) => onChange(items.with(index, changed))} />
            </Field>
            <IconButton
              icon={X}
              label={t('removeItem', { index })}
              onClick={() => onChange(items.toSpliced(index, 1))}
            />
          </div>
        ))
      )}
      <div className="flex justify-between">
        {!asJson && (
          <Button size="sm" icon={Plus} onClick={() => onChange([...items, emptyValueOf(type)])}>
            {t('addItem')}
          </Button>
        )}
        {items.length <= MOST_ROWS && (
          <Button size="sm" variant="ghost" className="ml-auto" onClick={() => setWantsJson(!asJson)}>
            {t(asJson ? 'asRows' : 'asJson')}
          </Button>
        )}
      </div>
    </div>
  );
}

const voiceKey = ({ connection, id }: VoiceValue): string => `${connection}/${id}`;

function VoiceInput({ value, onChange }: { value?: VoiceValue; onChange: (voice?: VoiceValue) => void }): ReactNode {
  const t = useT();
  const { data, error } = useQuery(trpc.voices.list.queryOptions());
  const kept = (data?.voices ?? []).map((voice) => voiceValueSchema.parse(voice));
  const voices = new Map([...(value ? [value] : []), ...kept].map((voice) => [voiceKey(voice), voice]));
  return (
    <>
      <Select value={value ? voiceKey(value) : ''} onChange={(event) => onChange(voices.get(event.target.value))}>
        <option value="">{t('choose')}</option>
        {[...voices].map(([key, { id, name, connection }]) => (
          <option key={key} value={key}>
            {name ?? id} · {connection}
          </option>
        ))}
      </Select>
      {data && voices.size === 0 && <p className="text-xs text-muted">{t('noVoices')}</p>}
      <DraftError error={error ? errorMessage(error) : undefined} />
    </>
  );
}
