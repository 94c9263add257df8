import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { log } from '../log.ts';
import { Setting } from '../store/settings.ts';
import type { Store } from '../store/store.ts';
import { driverError } from '../store/unavailable.ts';

/** Anyone may ask, so one answer serves everybody for this long. */
const ANSWER_LIFETIME_MS = 2000;
const PATIENCE_MS = 3000;

/** Whether the database takes a write. A read would pass on a full disk, where no run can be accepted. */
export function readinessOf(store: Store): () => Promise<boolean> {
  const probedAt = new Setting(store, 'readinessProbedAt', z.number());
  let answer: Promise<boolean> | undefined;

  function probe(): Promise<boolean> {
    const written = probedAt.set(Date.now()).then(
      () => true,
      (error) => {
        log.warn({ reason: driverError(error).message }, 'The database takes no writes.');
        return false;
      },
    );
    // No second probe starts while this one hangs, or they would use up the connections.
    void written.then(async () => {
      answer = written;
      await sleep(ANSWER_LIFETIME_MS, undefined, { ref: false });
      answer = undefined;
    });
    return Promise.race([written, sleep(PATIENCE_MS, false, { ref: false })]);
  }

  return () => {
    answer ??= probe();
    return answer;
  };
}
