import { expect, onTestFinished, test, vi } from 'vitest';
import { withHeartbeat } from './heartbeat.ts';

test('the elapsed time is reported after each 15 s of silence, and not once the work is done', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const beats = [];
  await withHeartbeat({ report: ({ elapsedMs }) => beats.push(elapsedMs) }, async (heard) => {
    vi.advanceTimersByTime(20_000);
    heard();
    vi.advanceTimersByTime(16_000);
  });
  vi.advanceTimersByTime(60_000);
  expect(beats).toEqual([15_000, 35_000]);
});
