import type { Values } from '@weir/core';
import { ChevronRight, EqualNot } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { KindIcon } from '../../canvas/kind-look.tsx';
import { Badge } from '../../ui/badge.tsx';
import { ValueList } from '../../values/value-view.tsx';
import { useT } from '../locales/index.ts';
import type { Difference } from './compare.ts';

export const COLUMNS = 'grid grid-cols-[15rem_minmax(0,1fr)_minmax(0,1fr)] gap-x-5 px-4';

export type Pair<Value> = [left: Value, right: Value];

interface CompareRowProps {
  name: string;
  kind: string;
  differences: Difference[];
  /** What each run shows while the row is closed. */
  summary?: Pair<ReactNode>;
  startsOpen: boolean;
  /** Drawn only once the row is open. */
  details: () => ReactNode;
}

export function CompareRow({ name, kind, differences, summary, startsOpen, details }: CompareRowProps): ReactNode {
  const t = useT();
  const [toggled, setToggled] = useState<boolean>();
  const isOpen = toggled ?? startsOpen;
  return (
    <li data-compared={name} className="border-t">
      <button
        type="button"
        aria-expanded={isOpen}
        className={`${COLUMNS} min-h-11 w-full items-center py-2 text-left -outline-offset-2 hover:bg-page/60`}
        onClick={() => setToggled(!isOpen)}
      >
        <span className="flex items-center gap-2">
          <ChevronRight className={isOpen ? 'rotate-90 text-faint' : 'text-faint'} />
          <KindIcon kind={kind} />
          <span className="min-w-0">
            <span className="block truncate font-medium">{name}</span>
            {differences.length === 0 ? (
              <span className="block text-xs text-muted">{t('same')}</span>
            ) : (
              <span className="flex flex-wrap gap-1">
                {differences.map((difference) => (
                  <Badge
                    key={difference}
                    tone="warn"
                    icon={EqualNot}
                    className="h-4! gap-0.5! px-1! text-[11px]! *:size-3!"
                  >
                    {t(`differs.${difference}`)}
                  </Badge>
                ))}
              </span>
            )}
          </span>
        </span>
        <span>{summary?.[0]}</span>
        <span>{summary?.[1]}</span>
      </button>
      {isOpen && <div className={`${COLUMNS} gap-y-4 pt-1 pb-4 empty:hidden`}>{details()}</div>}
    </li>
  );
}

interface SideBySideProps {
  title: string;
  values: Pair<Values | undefined>;
  typeOf?: Pair<Parameters<typeof ValueList>[0]['typeOf']>;
}

/** One line of an open row: a heading, and what each run had under it. */
export function SideBySide({ title, values, typeOf }: SideBySideProps): ReactNode {
  const t = useT();
  const has = values.map((side) => Object.keys(side ?? {}).length > 0);
  if (!has.includes(true)) return null;
  return (
    <>
      <h3 className="eyebrow pl-15">{title}</h3>
      {values.map((side, index) => (
        <div key={index} className="min-w-0">
          {side && has[index] ? (
            <ValueList values={side} typeOf={typeOf?.[index]} />
          ) : (
            <p className="text-muted">{t('nothing')}</p>
          )}
        </div>
      ))}
    </>
  );
}
