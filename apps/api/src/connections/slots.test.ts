import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Slots } from './slots.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);

/** Slots with a record of the calls that have started. */
function watch(limits) {
  const slots = new Slots(limits);
  const started = [];
  function ask(run, count = 1) {
    const controller = new AbortController();
    for (let index = 0; index < count; index++) {
      slots.acquire(run, controller.signal).then(
        (free) => started.push({ run, free, at: performance.now() }),
        () => {},
      );
    }
    return controller;
  }
  return { slots, started, ask };
}

test('runs take turns, however much the first has asked for', async () => {
  const { started, ask } = watch({ maxConcurrent: 1 });
  ask('a', 6);
  ask('b', 2);
  ask('c');
  for (let index = 0; index < 9; index++) {
    await pass();
    started[index].free();
  }
  expect(started.map(({ run }) => run).join('')).toBe('aabcabaaa');
});

test('a call that gives up uses no slot and no rate, and leaves no timer', async () => {
  const { slots, started, ask } = watch({ maxConcurrent: 5, requestsPerMinute: 1 });
  ask('a');
  ask('b').abort();
  expect([slots.calls, vi.getTimerCount()]).toEqual([{ running: 1, waiting: 0 }, 0]);
  ask('c');
  await pass(59_999);
  expect(started).toHaveLength(1);
  await pass(1);
  expect(started.map(({ run }) => run)).toEqual(['a', 'c']);
});

test('new limits apply at once, and count the calls already made', async () => {
  const { slots, started, ask } = watch({ maxConcurrent: 2, requestsPerMinute: 10 });
  ask('a', 9);
  slots.setLimits({ maxConcurrent: 3, requestsPerMinute: 10 });
  expect(slots.calls).toEqual({ running: 3, waiting: 6 });
  slots.setLimits({ maxConcurrent: 1, requestsPerMinute: 10 });
  await pass();
  started[0].free();
  started[1].free();
  expect(slots.calls).toEqual({ running: 1, waiting: 6 });
  slots.setLimits({ maxConcurrent: 9, requestsPerMinute: 4 });
  expect(slots.calls).toEqual({ running: 2, waiting: 5 });
  slots.setLimits({ maxConcurrent: 9 });
  expect(slots.calls).toEqual({ running: 7, waiting: 0 });
});

test('no minute holds more calls than the rate, no moment more than the slots, and every call is made', async () => {
  const upTo = (max) => fc.integer({ min: 1, max });
  const calls = fc.array(
    fc.record({ run: fc.constantFrom('a', 'b', 'c'), gapMs: fc.nat(30_000), takesMs: upTo(90_000) }),
    { maxLength: 25 },
  );
  const property = fc.asyncProperty(upTo(4), upTo(6), calls, async (maxConcurrent, requestsPerMinute, calls) => {
    const slots = new Slots({ maxConcurrent, requestsPerMinute });
    const spans = [];
    for (const { run, gapMs, takesMs } of calls) {
      await pass(gapMs);
      void slots.acquire(run, new AbortController().signal).then((free) => {
        spans.push({ from: performance.now(), to: performance.now() + takesMs });
        setTimeout(free, takesMs);
      });
    }
    await vi.runAllTimersAsync();
    expect(spans).toHaveLength(calls.length);
    for (const { from: now } of spans) {
      const begun = spans.filter(({ from }) => from <= now);
      expect(begun.filter(({ to }) => to > now).length).toBeLessThanOrEqual(maxConcurrent);
      expect(begun.filter(({ from }) => from > now - 60_000).length).toBeLessThanOrEqual(requestsPerMinute);
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 60 });
});
