import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FairQueue } from './fair-queue.ts';

const drain = (queue) => Array.from({ length: queue.size }, () => queue.shift());

test('owners take turns', () => {
  const queue = new FairQueue();
  for (const item of ['a1', 'a2', 'a3', 'b1', 'c1', 'c2']) queue.push(item[0], item);
  expect(drain(queue)).toEqual(['a1', 'b1', 'c1', 'a2', 'c2', 'a3']);
  expect(queue.shift()).toBeUndefined();
});

test('an owner that is not eligible keeps its place', () => {
  const queue = new FairQueue();
  for (const item of ['a1', 'b1', 'b2']) queue.push(item[0], item);
  expect(queue.shift(() => false)).toBeUndefined();
  expect(queue.shift((owner) => owner !== 'a')).toBe('b1');
  expect(drain(queue)).toEqual(['a1', 'b2']);
});

test('every item leaves once, by turn or withdrawal, and in its owner’s order', () => {
  const step = fc.oneof(fc.constantFrom('a', 'b', 'c', 'shift'), fc.nat(20));
  const property = fc.property(fc.array(step, { size: 'medium' }), (steps) => {
    const queue = new FairQueue();
    const withdrawals = [];
    const waiting = new Map();
    for (const step of steps) {
      if (typeof step === 'number') expect(withdrawals[step]?.() ?? false).toBe(waiting.delete(step));
      else if (step === 'shift') {
        const id = queue.shift();
        expect(id === undefined).toBe(waiting.size === 0);
        expect(id).toBe([...waiting].find(([, owner]) => owner === waiting.get(id))?.[0]);
        waiting.delete(id);
      } else {
        waiting.set(withdrawals.length, step);
        withdrawals.push(queue.push(step, withdrawals.length));
      }
      expect(queue.size).toBe(waiting.size);
    }
  });
  fc.assert(property, { seed: 1 });
});
