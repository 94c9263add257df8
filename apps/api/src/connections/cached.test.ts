import { expect, onTestFinished, test, vi } from 'vitest';
import { Cached } from './cached.ts';

test('callers share one load until it is stale or forgotten, and a failure is not kept', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  let loads = 0;
  const cached = new Cached(1000, async () => {
    if (++loads === 1) throw new Error('Down.');
    return loads;
  });
  await expect(cached.get()).rejects.toThrow('Down.');
  expect(await Promise.all([cached.get(), cached.get()])).toEqual([2, 2]);
  vi.advanceTimersByTime(999);
  expect(await cached.get()).toBe(2);
  vi.advanceTimersByTime(1);
  expect(await cached.get()).toBe(3);
  cached.forget();
  expect(await cached.get()).toBe(4);
});
