import { hasEnded, type RunEvent } from '@weir/core';
import type { Feed } from './feed.ts';
import type { History } from './history.ts';

/** A follower that falls further behind than this is dropped back to reading the log. */
const MAX_HELD_EVENTS = 1000;

/** A run's events after a `seq`, in batches with no gap or repeat: first the logged ones, then live until its end. */
export async function* follow(
  { feed, history }: { feed: Feed; history: History },
  id: string,
  after: number,
  signal: AbortSignal | undefined,
): AsyncGenerator<RunEvent[]> {
  let seq = after;
  let held: RunEvent[] = [];
  let behind = true;
  let wake = (): void => {};
  const onAbort = (): void => wake();
  signal?.addEventListener('abort', onAbort);
  // Listening begins before the first read, so nothing can fall between the two.
  const stop = feed.onRun(id, ({ events, elsewhere }) => {
    const next = (held.at(-1)?.seq ?? seq) + 1;
    if (events[0]?.seq === next && held.length < MAX_HELD_EVENTS) held = held.concat(events);
    else if (events.length > 0 || elsewhere) behind = true;
    wake();
  });

  try {
    while (!signal?.aborted) {
      let batch = held.filter((event) => event.seq > seq);
      held = [];
      if (batch.length === 0 && behind) {
        behind = false;
        const { status } = await history.record(id);
        batch = await history.events(id, seq);
        if (batch.length > 0) behind = true;
        else if (hasEnded(status)) return;
      } else if (batch.length === 0) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
      const last = batch.at(-1);
      if (!last) continue;
      seq = last.seq;
      yield batch;
      if (hasEnded(last.type)) return;
    }
  } finally {
    stop();
    signal?.removeEventListener('abort', onAbort);
  }
}
