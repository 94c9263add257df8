const MINUTE_MS = 60_000;
const CLOCK_STEPS_MS = [0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720].map((minutes) => minutes * MINUTE_MS);
const DAY_MS = 1440 * MINUTE_MS;

/** The step between an axis's marks: the next round number up from `least`. Counts and times get whole ones. */
export function roundStep(least: number, unit: 'count' | 'ms' | 'usd'): number {
  if (unit === 'ms' && least > 10_000) {
    return CLOCK_STEPS_MS.find((step) => step >= least) ?? roundStep(least / DAY_MS, 'count') * DAY_MS;
  }
  if (least <= (unit === 'usd' ? 0 : 1)) return 1;
  const power = 10 ** Math.floor(Math.log10(least));
  return ([1, 2, 5].find((digit) => digit * power >= least) ?? 10) * power;
}
