import { setImmediate as nextTurn } from 'node:timers/promises';
import { FairQueue } from '../fair-queue.ts';

const SLICE_MS = 8;

const waiting = new FairQueue<() => void>();
let sliceStart: number | undefined;

const isSpent = (): boolean => performance.now() - (sliceStart ?? 0) > SLICE_MS;

/**
 * Work that never waits for anything, such as a chain of templates or the start of 10,000 items, would keep the event
 * loop from requests, cancels and commits. This gives a promise to wait for once the current turn has had its share.
 */
export function waitForSlice(runId: string): Promise<void> | undefined {
  if (sliceStart === undefined) {
    sliceStart = performance.now();
    void dealSlices();
  }
  return isSpent() ? new Promise((resume) => waiting.push(runId, resume)) : undefined;
}

async function dealSlices(): Promise<void> {
  for (await nextTurn(); waiting.size > 0; await nextTurn()) {
    sliceStart = performance.now();
    // Awaiting lets each one do its work before the clock is read again.
    while (waiting.size > 0 && !isSpent()) await waiting.shift()?.();
  }
  sliceStart = undefined;
}
