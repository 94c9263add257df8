import type { Outputs } from '../../api/client.ts';

export type Slice = Outputs['runs']['overview'][number];
export type Tally = Omit<Slice, 'period' | 'key' | 'name'>;

/** A workflow, a model, or all those that have no colour of their own. */
export interface Series {
  key: string;
  name: string;
  colour: string;
  total: Tally;
  periods: Tally[];
}

const COLOURS = [1, 2, 3, 4, 5].map((rank) => `var(--color-series-${rank})`);
const OTHER_COLOUR = 'var(--color-faint)';
const NOTHING: Tally = { count: 0, failed: 0, completed: 0, totalMs: 0, tokens: 0, costUsd: 0, priced: 0, unpriced: 0 };

export function sum(tallies: Tally[]): Tally {
  const total = { ...NOTHING };
  for (const tally of tallies) for (const name of Object.keys(total) as (keyof Tally)[]) total[name] += tally[name];
  return total;
}

export const meanMs = ({ completed, totalMs }: Tally): number | undefined =>
  completed > 0 ? totalMs / completed : undefined;

/** The busiest first. Slices come in the order of their periods, so a renamed workflow gets its latest name. */
export function seriesOf(slices: Slice[], periodCount: number): Series[] {
  const byKey = new Map<string, Pick<Series, 'key' | 'name' | 'periods'>>();
  for (const { key, name, period, ...tally } of slices) {
    const periods = byKey.get(key)?.periods ?? new Array<Tally>(periodCount).fill(NOTHING);
    periods[period] = tally;
    byKey.set(key, { key, name, periods });
  }
  return [...byKey.values()]
    .map((series) => ({ ...series, total: sum(series.periods) }))
    .sort((one, other) => other.total.count - one.total.count)
    .map((series, rank) => ({ ...series, colour: COLOURS[rank] ?? OTHER_COLOUR }));
}

/** As many series as there are colours, and one for the rest. */
export function forCharts(all: Series[], otherName: string): Series[] {
  const [first, ...rest] = all.slice(COLOURS.length);
  if (!first || rest.length === 0) return all;
  const periods = first.periods.map((tally, period) =>
    sum([tally, ...rest.map((one) => one.periods[period] ?? NOTHING)]),
  );
  return [...all.slice(0, COLOURS.length), { ...first, name: otherName, periods, total: sum(periods) }];
}
