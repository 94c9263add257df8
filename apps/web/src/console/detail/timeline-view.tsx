import { formatUnitRef, hasEnded } from '@weir/core';
import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { KindIcon } from '../../canvas/kind-look.tsx';
import { useRunChanges } from '../../run/run-store.ts';
import type { RunView } from '../../run/run-view.ts';
import { useNow } from '../../run/use-now.ts';
import { formatCost, formatDuration } from '../../ui/format.ts';
import { useStatusLabel } from '../../ui/status-badge.tsx';
import { useT } from '../locales/index.ts';
import { roundStep } from '../round-step.ts';
import { type Lane, PHASES, type Phase, Timeline } from './timeline.ts';
import { VirtualRows } from './virtual-rows.tsx';

/** Work is thick and waiting is thin, so that the difference does not rest on colour. */
const LOOKS: Record<Phase, string> = {
  work: 'h-3 bg-accent',
  failed: 'h-3 bg-danger',
  canceled: 'h-3 bg-faint',
  backoff: 'h-1 bg-danger/50',
  person: 'h-1 bg-warn',
  outside: 'h-1 bg-violet',
  slot: 'h-1 bg-line-strong',
};
const COLUMNS = 'grid grid-cols-[11rem_minmax(0,1fr)_8rem] items-center gap-x-3 pr-3';
const TICKS = 5;
/** Every call waits a moment to be made. Only a longer wait says anything about its connection. */
const NOTABLE_SLOT_MS = 50;

/** The time that the timeline covers. */
interface Scale {
  from: number;
  to: number;
}

const share = (ms: number, { from, to }: Scale): string => `${(100 * ms) / (to - from)}%`;

const stretchesOf = ({ stretches }: Lane): Lane['stretches'] =>
  stretches.filter(({ phase, from, to = from }) => phase !== 'slot' || to - from >= NOTABLE_SLOT_MS);

function Track({ lane, scale }: { lane: Lane; scale: Scale }): ReactNode {
  const t = useT();
  return stretchesOf(lane).map(({ phase, from, to = scale.to, message }, index) => (
    <span
      key={index}
      data-phase={phase}
      title={[t(`phase.${phase}`), formatDuration(to - from), message].filter(Boolean).join(' · ')}
      className={clsx('absolute top-1/2 min-w-0.75 -translate-y-1/2 rounded-xs', LOOKS[phase])}
      style={{ left: share(from - scale.from, scale), width: share(to - from, scale) }}
    />
  ));
}

function Figure({ lane: { stretches, unit }, scale }: { lane: Lane; scale: Scale }): ReactNode {
  const t = useT();
  const statusLabel = useStatusLabel();
  const [first] = stretches;
  if (unit.reused) return t('reused');
  if (!first) return hasEnded(unit.status) ? statusLabel(unit.status) : '–';
  return formatDuration((unit.endedAt ?? stretches.at(-1)?.to ?? scale.to) - first.from);
}

interface TimelineViewProps {
  run: RunView;
  selected: string | undefined;
  onSelect: (node: string) => void;
}

export function TimelineView({ run, selected, onSelect }: TimelineViewProps): ReactNode {
  const t = useT();
  useRunChanges(run);
  const shownAt = useNow(run, !run.ended);
  const timeline = useMemo(() => new Timeline(run.state), [run]).update(run.events);
  const [opened, setOpened] = useState<string>();

  const lanes = [...timeline.lanes].flatMap(([id, lane]) => (id === opened ? [lane, ...(lane.items ?? [])] : lane));
  const from = run.events[0]?.at ?? 0;
  const latest = run.events.at(-1)?.at ?? 0;
  const scale = { from, to: Math.max(run.ended || !from ? latest : Date.now(), latest, from + 1) };
  const stepMs = roundStep((scale.to - from) / TICKS, 'ms');
  const ticks = Array.from({ length: Math.ceil((0.95 * (scale.to - from)) / stepMs) }, (_, index) => index * stepMs);
  const phases = new Set(lanes.flatMap((lane) => stretchesOf(lane).map(({ phase }) => phase)));
  const playhead = run.rewound && (
    <span
      className="absolute inset-y-0 border-l border-ink"
      style={{ left: share(Math.max(shownAt - from, 0), scale) }}
    />
  );

  function row(lane: Lane): ReactNode {
    const { id, kind } = lane.node.node;
    const { item, items, usage } = lane;
    return (
      <>
        <button
          type="button"
          aria-current={id === selected && item === undefined}
          className={clsx(
            COLUMNS,
            'flex-1 text-left text-xs -outline-offset-2 hover:bg-hover aria-current:bg-accent-soft',
          )}
          onClick={() => onSelect(id)}
        >
          <span className="flex items-center gap-1.5 pl-7">
            {item === undefined && <KindIcon kind={kind} className="size-5 rounded-md! *:size-3!" />}
            <span className={clsx('truncate', item === undefined ? 'font-medium' : 'pl-6.5 text-muted')}>
              {formatUnitRef({ node: id, item })}
            </span>
          </span>
          <span className="relative h-full">
            {ticks.map((ms) => (
              <span key={ms} className="absolute inset-y-0 border-l" style={{ left: share(ms, scale) }} />
            ))}
            <Track lane={lane} scale={scale} />
            {playhead}
          </span>
          <span className="truncate text-right text-muted tabular-nums">
            {usage.costUsd !== undefined && `${formatCost(usage.costUsd)} · `}
            <Figure lane={lane} scale={scale} />
          </span>
        </button>
        {items && items.length > 0 && (
          <button
            type="button"
            aria-label={t('itemsOf', { node: id })}
            aria-expanded={id === opened}
            className="absolute inset-y-0 left-0.5 grid w-6 place-items-center text-muted hover:text-ink"
            onClick={() => setOpened(id === opened ? undefined : id)}
          >
            <ChevronRight className={clsx('size-3.5', id === opened && 'rotate-90')} />
          </button>
        )}
      </>
    );
  }

  return (
    <>
      <div
        aria-hidden
        className={clsx(COLUMNS, 'h-6 shrink-0 overflow-hidden text-[11px] text-muted [scrollbar-gutter:stable]')}
      >
        <span />
        <span className="relative h-full">
          {ticks.map((ms) => (
            <span
              key={ms}
              className="absolute bottom-0 border-l pl-1 whitespace-nowrap"
              style={{ left: share(ms, scale) }}
            >
              {ms === 0 ? 0 : formatDuration(ms)}
            </span>
          ))}
        </span>
      </div>
      <VirtualRows
        label={t('timeline')}
        count={lanes.length}
        reveal={lanes.findIndex(({ node }) => node.node.id === selected)}
      >
        {(index) => row(lanes[index] as Lane)}
      </VirtualRows>
      {/* It sits in the row of tabs above, where it takes no height from the lanes. */}
      <ul
        aria-label={t('legend')}
        className="absolute top-0 right-12 left-56 flex h-9 flex-wrap content-center justify-end gap-x-3 text-[11px] leading-4 text-muted"
      >
        {PHASES.filter((phase) => phases.has(phase)).map((phase) => (
          <li key={phase} className="flex items-center gap-1.5">
            <span className={clsx('w-3 rounded-xs', LOOKS[phase])} />
            {t(`phase.${phase}`)}
          </li>
        ))}
      </ul>
    </>
  );
}
