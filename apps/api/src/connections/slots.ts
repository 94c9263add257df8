import { FairQueue } from '../fair-queue.ts';

export interface SlotLimits {
  maxConcurrent: number;
  requestsPerMinute?: number;
}

/** Where several processes make calls, a call needs a slot here too. */
export interface SharedLimits {
  acquire(connection: string, limits: SlotLimits, signal: AbortSignal): Promise<() => void>;
}

const MINUTE_MS = 60_000;

/** A connection's limits, shared by all runs. Runs and batches take turns, so a long one cannot starve a single call. */
export class Slots {
  #limits: SlotLimits;
  readonly #waiting = new FairQueue<() => void>();
  #inUse = 0;
  /** When each call of the last minute started, oldest first. */
  readonly #starts: number[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor(limits: SlotLimits) {
    this.#limits = limits;
  }

  get calls(): { running: number; waiting: number } {
    return { running: this.#inUse, waiting: this.#waiting.size };
  }

  /** Calls in flight keep their slots, and count against the new limits. */
  setLimits(limits: SlotLimits): void {
    this.#limits = limits;
    this.#grant();
  }

  /** Waits for a slot, and gives the function that frees it. */
  acquire(owner: string, signal: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const giveUp = (): void => {
        if (withdraw()) reject(signal.reason);
        this.#grant();
      };
      const withdraw = this.#waiting.push(owner, () => {
        signal.removeEventListener('abort', giveUp);
        resolve(() => {
          this.#inUse--;
          this.#grant();
        });
      });
      signal.addEventListener('abort', giveUp, { once: true });
      this.#grant();
    });
  }

  #grant(): void {
    clearTimeout(this.#timer);
    while (this.#waiting.size > 0 && this.#inUse < this.#limits.maxConcurrent && this.#takeRate()) {
      this.#inUse++;
      this.#waiting.shift()?.();
    }
  }

  /** Counts one call against the rate or, where it is used up, arranges to look again when it no longer is. */
  #takeRate(): boolean {
    const { requestsPerMinute } = this.#limits;
    if (requestsPerMinute === undefined) return true;
    const now = performance.now();
    while ((this.#starts[0] ?? now) <= now - MINUTE_MS) this.#starts.shift();
    if (this.#starts.length < requestsPerMinute) {
      this.#starts.push(now);
      return true;
    }
    this.#timer = setTimeout(() => this.#grant(), (this.#starts[0] ?? now) + MINUTE_MS - now);
    return false;
  }
}
