import { expect, onTestFinished, test, vi } from 'vitest';
import { SharedClock } from './shared-clock.ts';

test('time spent waiting for a core is not counted', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const clock = new SharedClock(1);
  const [expire, never] = [vi.fn(), vi.fn()];
  clock.start(1000, expire);
  const stopRival = clock.start(1000, never);
  vi.advanceTimersByTime(1200);
  stopRival();
  vi.advanceTimersByTime(390);
  expect(expire).not.toHaveBeenCalled();
  vi.advanceTimersByTime(2000);
  expect(expire).toHaveBeenCalledOnce();
  expect(never).not.toHaveBeenCalled();
});
