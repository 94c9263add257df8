import { useVirtualizer } from '@tanstack/react-virtual';
import type { NodeState, UnitState } from '@weir/core';
import { Recycle } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { StatusBadge } from '../ui/status-badge.tsx';
import { Segmented } from '../values/segmented.tsx';
import { glimpseOf } from './glimpse.ts';
import { useT } from './locales/index.ts';
import { ItemProgress } from './node-status.tsx';
import { attemptText } from './progress.ts';

const ROW_PX = 32;

const itemWords = (unit: UnitState): string =>
  unit.error?.message ?? attemptText(unit, Infinity) ?? glimpseOf(unit.text ?? Object.values(unit.outputs ?? {})[0]);

interface ItemListProps {
  state: NodeState;
  chosen: number | undefined;
  onChoose: (item: number | undefined) => void;
}

/** The items of a node with `each`. Only the rows in sight are drawn. */
export function ItemList({ state, chosen, onChoose }: ItemListProps): ReactNode {
  const t = useT();
  const { items = [], itemsFailed } = state;
  const [filter, setFilter] = useState<'all' | 'failed'>('all');
  const scroller = useRef<HTMLDivElement>(null);
  const failed =
    filter === 'failed' && itemsFailed > 0
      ? items.flatMap(({ status }, item) => (status === 'FAILED' ? item : []))
      : undefined;
  const rows = useVirtualizer({
    count: (failed ?? items).length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    overscan: 6,
  });
  return (
    <div className="flex flex-col gap-2 text-xs">
      <ItemProgress state={state} />
      {itemsFailed > 0 && (
        <Segmented
          label={t('itemsShown')}
          value={filter}
          options={{ all: t('allItems'), failed: t('failedItems') }}
          onChange={setFilter}
        />
      )}
      <div ref={scroller} className="max-h-52 overflow-y-auto rounded-lg border bg-surface">
        <ul aria-label={t('items')} className="relative" style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => {
            const item = failed?.[index] ?? index;
            const unit = items[item] as UnitState;
            return (
              <li key={item} className="absolute inset-x-0" style={{ top: start, height: ROW_PX }}>
                <button
                  type="button"
                  aria-pressed={item === chosen}
                  onClick={() => onChoose(item === chosen ? undefined : item)}
                  className="flex size-full items-center gap-2 px-2 text-left -outline-offset-2 hover:bg-hover aria-pressed:bg-accent-soft"
                >
                  <span className="font-mono text-muted" style={{ minWidth: `${String(items.length - 1).length}ch` }}>
                    {item}
                  </span>
                  <span className="flex-1 truncate">{itemWords(unit)}</span>
                  {unit.reused && <Recycle role="img" aria-label={t('reused')} className="size-3.5 text-accent" />}
                  <StatusBadge status={unit.status} />
                </button>
              </li>
            );
          })}
        </ul>
      </div>
    </div>
  );
}
