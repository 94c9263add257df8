import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { roundStep } from '../round-step.ts';
import type { Span } from '../search.ts';
import { formatPeriod, formatTick } from './periods.ts';
import { type Series, sum, type Tally } from './series.ts';

export interface Measure {
  title: string;
  unit: Parameters<typeof roundStep>[1];
  /** Nothing where it is not known. */
  of(tally: Tally): number | undefined;
  format(value: number): string;
  /** Follows the total. */
  note?: string;
  /** Sums are stacked in bars. Averages cannot be, and are lines. */
  isAverage?: boolean;
}

interface ChartProps {
  measure: Measure;
  series: Series[];
  span: Span;
  edges: number[];
  onOpen?: (period: number) => void;
}

const GRID_LINES = 3;
const TICKS = 4;
const BAR_WIDTH = 0.7;

/** The drawing has one unit for each period, and is one unit high. */
type Drawn = { colour: string; heights: (number | undefined)[] }[];

function Bars({ drawn }: { drawn: Drawn }): ReactNode {
  const stacked: number[] = [];
  return drawn.map(({ colour, heights }) => {
    const bars = heights.map((height = 0, period) => {
      const base = stacked[period] ?? 0;
      stacked[period] = base + height;
      return `M${period + (1 - BAR_WIDTH) / 2} ${1 - base}h${BAR_WIDTH}v${-height}h${-BAR_WIDTH}z`;
    });
    return <path key={colour} d={bars.join('')} fill={colour} />;
  });
}

function Lines({ drawn }: { drawn: Drawn }): ReactNode {
  return drawn.map(({ colour, heights }) => {
    const points = heights.map((height, period) => (height === undefined ? '' : `${period + 0.5} ${1 - height}`));
    const line = points.map((point, period) => point && `${points[period - 1] ? 'L' : 'M'}${point}`);
    const dots = points.map((point) => point && `M${point}h0.001`);
    return (
      <g key={colour} fill="none" stroke={colour} strokeLinecap="round" strokeLinejoin="round">
        <path d={line.join('')} strokeWidth={1.5} vectorEffect="non-scaling-stroke" />
        <path d={dots.join('')} strokeWidth={4} vectorEffect="non-scaling-stroke" />
      </g>
    );
  });
}

export const Swatch = ({ colour }: { colour: string }): ReactNode => (
  <span className="size-2.5 shrink-0 rounded-xs" style={{ background: colour }} />
);

/** One measure over time, under its total. The table below the charts has the same figures for screen readers. */
export function Chart({ measure, series, span, edges, onOpen }: ChartProps): ReactNode {
  const { title, unit, of, format, note, isAverage } = measure;
  const [pointed, setPointed] = useState<number>();
  const count = edges.length - 1;
  const columns = edges.slice(1).map((_, period) => series.map(({ periods }) => of(periods[period] as Tally) ?? 0));
  const highest = Math.max(
    ...columns.map((values) => (isAverage ? Math.max(...values) : values.reduce((a, b) => a + b))),
  );
  const step = roundStep(highest / GRID_LINES, unit);
  const steps = Math.max(Math.ceil(highest / step), 1);
  const drawn = series.map(({ colour, periods }) => ({
    colour,
    heights: periods.map(of).map((value) => value && value / (step * steps)),
  }));
  const total = of(sum(series.map((one) => one.total)));

  return (
    <section aria-label={title} className="card px-4 pt-3 pb-2">
      <h2 className="text-xs font-medium text-muted">{title}</h2>
      <p className="flex items-baseline gap-2">
        <span data-total className="text-xl font-semibold tracking-tight tabular-nums">
          {total === undefined ? '–' : format(total)}
        </span>
        <span className="truncate text-xs text-muted">{note}</span>
      </p>
      <div
        aria-hidden
        className="relative mt-4 mb-6 ml-15 h-24 text-[11px] text-muted"
        onPointerLeave={() => setPointed(undefined)}
      >
        {Array.from({ length: steps + 1 }, (_, line) => (
          <div key={line} className="absolute inset-x-0 border-t" style={{ bottom: `${(100 * line) / steps}%` }}>
            <span className="absolute right-full mr-2 -translate-y-1/2 whitespace-nowrap tabular-nums">
              {line === 0 ? 0 : highest > 0 && format(line * step)}
            </span>
          </div>
        ))}
        <svg
          viewBox={`0 0 ${count} 1`}
          preserveAspectRatio="none"
          className="absolute size-full overflow-visible"
          aria-hidden
        >
          {isAverage ? <Lines drawn={drawn} /> : <Bars drawn={drawn} />}
        </svg>
        <div className="absolute inset-0 flex">
          {edges.slice(0, -1).map((from, period) => (
            <button
              key={from}
              type="button"
              tabIndex={-1}
              className={clsx('relative flex-1 rounded-xs hover:bg-hover', !onOpen && 'cursor-default!')}
              onPointerEnter={() => setPointed(period)}
              onClick={() => onOpen?.(period)}
            >
              {(count - 3 - period) % Math.ceil(count / TICKS) === 0 && (
                <span className="absolute top-full left-1/2 mt-1 -translate-x-1/2 whitespace-nowrap">
                  {formatTick(span, from)}
                </span>
              )}
            </button>
          ))}
        </div>
        {pointed !== undefined && (
          <div
            className="floating pointer-events-none absolute -top-4 flex w-56 flex-col gap-1 p-2.5 text-xs text-ink"
            style={
              pointed < count / 2
                ? { left: `${(100 * (pointed + 1.5)) / count}%` }
                : { right: `${(100 * (count - pointed + 0.5)) / count}%` }
            }
          >
            <p className="font-medium">{formatPeriod(span, edges[pointed] as number, edges[pointed + 1] as number)}</p>
            {series.map(({ colour, name, periods }) => {
              const tally = periods[pointed] as Tally;
              const value = of(tally);
              return (
                tally.count > 0 && (
                  <p key={colour} className="flex items-center gap-1.5">
                    <Swatch colour={colour} />
                    <span className="flex-1 truncate text-muted">{name}</span>
                    <span className="tabular-nums">{value === undefined ? '–' : format(value)}</span>
                  </p>
                )
              );
            })}
          </div>
        )}
      </div>
    </section>
  );
}
