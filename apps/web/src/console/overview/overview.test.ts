import { afterEach, describe, expect, it, vi } from 'vitest';
import { roundStep } from '../round-step.ts';
import { SPANS } from '../search.ts';
import { edgesOf } from './periods.ts';
import { forCharts, meanMs, seriesOf, sum } from './series.ts';

vi.mock('../../i18n/language.ts', () => ({ currentLanguage: () => 'en' }));

describe('the overview', () => {
  afterEach(() => vi.unstubAllEnvs());

  it.each(['2027-03-14T07:30:10Z', '2027-11-07T06:30:10Z'])('has rising periods when clocks change at %s', (moment) => {
    vi.stubEnv('TZ', 'America/New_York');
    const now = new Date(moment);
    for (const span of SPANS) {
      const edges = edgesOf(span, now);
      expect(edges).toEqual([...new Set(edges)].sort((a, b) => a - b));
      expect(edges.findIndex((edge) => edge > now.getTime())).toBe(edges.length - 1);
    }
    expect(new Set(edgesOf('month', now).map((edge) => new Date(edge).getHours()))).toEqual(new Set([0]));
  });

  it('loses nothing when it folds the smallest series into one', () => {
    const tally = { failed: 1, completed: 2, totalMs: 30, tokens: 5, costUsd: 1, priced: 1, unpriced: 0 };
    const slices = [1, 2, 3, 4, 5, 6, 7, 8].map((count) => ({
      ...tally,
      count,
      key: `${count}`,
      name: `${count}`,
      period: count % 2,
    }));
    const shown = forCharts(seriesOf(slices, 2), 'Other');
    expect(shown.map(({ name }) => name)).toEqual(['8', '7', '6', '5', '4', 'Other']);
    expect(sum(shown.flatMap(({ periods }) => periods))).toEqual(sum(slices));
    expect(shown.map(({ total }) => meanMs(total))).toEqual([15, 15, 15, 15, 15, 15]);
  });

  it('marks axes at round numbers', () => {
    const steps = [roundStep(0.3, 'count'), roundStep(34, 'count'), roundStep(0.0012, 'usd'), roundStep(40_000, 'ms')];
    expect(steps).toEqual([1, 50, 0.002, 60_000]);
  });
});
