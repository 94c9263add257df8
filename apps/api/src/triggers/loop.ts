import { setImmediate } from 'node:timers/promises';
import { sleepUntil } from '../executors/sleep-until.ts';
import { log } from '../log.ts';
import { driverError } from '../store/unavailable.ts';

/** How soon a change made by another process is noticed, and a step that failed is tried again. */
const POLL_MS = 5000;

/** Repeats a step, one at a time. The step gives the time at which it next has work, if it knows of any. */
export class Loop {
  readonly #running: Promise<void>;
  #nap = new AbortController();
  #stopped = false;

  constructor(name: string, step: () => Promise<number | undefined>) {
    this.#running = this.#repeat(name, step);
  }

  /** A call during a step makes another follow at once. */
  wake(): void {
    this.#nap.abort();
  }

  /** Lets the step in progress finish. */
  stop(): Promise<void> {
    this.#stopped = true;
    this.wake();
    return this.#running;
  }

  async #repeat(name: string, step: () => Promise<number | undefined>): Promise<void> {
    while (!this.#stopped) {
      this.#nap = new AbortController();
      const dueAt = await step().catch((error) => log.error({ err: driverError(error) }, `${name} are held up.`));
      // SQLite answers without yielding, so steps in a row would leave no turn to requests.
      await setImmediate();
      await sleepUntil(Math.min(dueAt ?? Infinity, Date.now() + POLL_MS), this.#nap.signal).catch(() => {});
    }
  }
}
