import { setTimeout as sleep } from 'node:timers/promises';
import type { Feed } from '../runs/feed.ts';

const MIN_GAP_MS = 250;

/**
 * A cue to read a list again: one at once, which covers whatever a cut hid, and then one after runs have changed.
 * It names no run, so a thousand changes a second cost a client what four do.
 */
export async function* changeCues(feed: Feed, signal: AbortSignal | undefined): AsyncGenerator<null> {
  let changed = true;
  let wake = (): void => {};
  const notice = (): void => {
    changed = true;
    wake();
  };
  const stop = feed.onAnyRun(notice);
  signal?.addEventListener('abort', notice);
  try {
    while (!signal?.aborted) {
      if (changed) {
        changed = false;
        yield null;
        await sleep(MIN_GAP_MS, undefined, { ref: false });
      } else {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    }
  } finally {
    stop();
    signal?.removeEventListener('abort', notice);
  }
}
