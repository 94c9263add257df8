import { formatUnitRef, type RunEvent } from '@weir/core';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { useRunChanges } from '../../run/run-store.ts';
import type { RunView } from '../../run/run-view.ts';
import { formatDuration, formatTime } from '../../ui/format.ts';
import { JsonView } from '../../values/json-view.tsx';
import { ScrollBox } from '../../values/scroll-box.tsx';
import { useT } from '../locales/index.ts';
import { VirtualRows } from './virtual-rows.tsx';

const DETAIL_CHARACTERS = 200;

function colourOf({ type }: RunEvent): string {
  if (type.endsWith('FAILED')) return 'text-danger';
  if (type.endsWith('COMPLETED')) return 'text-ok';
  return type === 'NODE_RETRYING' || type === 'NODE_WAITING' ? 'text-warn' : 'text-muted';
}

/** What an event says beyond its own columns. */
function detailOf(event: RunEvent): string {
  if ('error' in event) return event.error.message;
  if ('call' in event && event.call) return `model: ${event.call.model}`;
  const { seq, at, type, node, item, ...rest } = event as RunEvent & { node?: string; item?: number };
  const parts = Object.entries(rest).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return parts.join(', ').slice(0, DETAIL_CHARACTERS);
}

interface EventListProps {
  run: RunView;
  /** The event that was chosen, or that a replay has reached. */
  position: number | undefined;
  onSeek: (seq: number) => void;
}

/** The log as it is stored. Choosing an event shows all of it, and the run as it stood just after. */
export function EventList({ run, position, onSeek }: EventListProps): ReactNode {
  const t = useT();
  useRunChanges(run);
  const { events } = run;
  const chosen = events[(position ?? 0) - 1];
  function row(event: RunEvent): ReactNode {
    return (
      <button
        type="button"
        aria-current={event === chosen}
        className="grid flex-1 grid-cols-[2.75rem_4rem_9.75rem_6.5rem_minmax(0,1fr)] items-center gap-x-3 pr-3 text-left text-xs -outline-offset-2 hover:bg-hover aria-current:bg-accent-soft"
        onClick={() => onSeek(event.seq)}
      >
        <span className="text-right text-muted tabular-nums">{event.seq}</span>
        <span title={formatTime(event.at)} className="text-right whitespace-nowrap text-muted tabular-nums">
          +{formatDuration(event.at - (events[0]?.at ?? 0))}
        </span>
        <span className={clsx('truncate font-mono text-[11px]', colourOf(event))}>{event.type}</span>
        <span className="truncate font-medium">{'node' in event && formatUnitRef(event)}</span>
        <span className="truncate text-muted">{detailOf(event)}</span>
      </button>
    );
  }
  return (
    <div className="flex min-h-0 flex-1">
      <VirtualRows label={t('events')} count={events.length} reveal={(position ?? 0) - 1}>
        {(index) => row(events[index] as RunEvent)}
      </VirtualRows>
      {chosen && (
        <ScrollBox aria-label={t('eventNumber', { seq: chosen.seq })} className="w-72 shrink-0 border-l p-2">
          <JsonView key={chosen.seq} value={chosen} name={`event-${chosen.seq}`} />
        </ScrollBox>
      )}
    </div>
  );
}
