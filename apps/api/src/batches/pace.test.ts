import { expect, test } from 'vitest';
import { nextPace, timeLeftMs } from './pace.ts';

test('the time left follows the recent pace, and is unknown before any row has ended or while paused', () => {
  const batch = { status: 'RUNNING', rowsAtOnce: 10, counts: { PENDING: 1000, RUNNING: 0 }, pace: [] };
  batch.pace = nextPace(batch, 0);
  expect(timeLeftMs(batch, 500)).toBeNull();
  // Five rows a second for a minute, then one.
  for (let second = 1; second <= 160; second++) {
    batch.counts.PENDING -= second <= 60 ? 5 : 1;
    batch.pace = nextPace(batch, second * 1000);
    if (second === 60) expect(timeLeftMs(batch, 60_000)).toBe(140_000);
  }
  expect(timeLeftMs(batch, 160_000)).toBe(600_000);
  expect(timeLeftMs({ ...batch, status: 'PAUSED' }, 160_000)).toBeNull();
});
