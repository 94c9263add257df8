import { setTimeout as sleep } from 'node:timers/promises';

/** A timer overflows at about 24 days. */
const LONGEST_SLEEP_MS = 2 ** 31 - 1;

/** Waits for a time on the wall clock, which may be `Infinity`. Rejects when the signal aborts. */
export async function sleepUntil(at: number, signal: AbortSignal): Promise<void> {
  while (Date.now() < at) await sleep(Math.min(at - Date.now(), LONGEST_SLEEP_MS), undefined, { signal });
}
