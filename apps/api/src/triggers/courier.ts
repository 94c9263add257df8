import { hasEnded } from '@weir/core';
import { log } from '../log.ts';
import type { RunChange } from '../runs/feed.ts';
import { driverError } from '../store/unavailable.ts';
import type { Weir } from '../weir.ts';
import { backoffMs } from './backoff.ts';
import { type Callback, Deliveries, type Delivery, RUNS_PER_QUERY } from './deliveries.ts';
import { Loop } from './loop.ts';
import { postCallback, TIMEOUT_MS } from './post-callback.ts';

const SWEEP_EVERY_MS = 60_000;
const ATTEMPTS_KEPT = 20;

/** Per callback, so that a receiver which hangs holds up no other. */
const SENT_AT_ONCE = 8;
const READ_AT_ONCE = 64;

/** An attempt whose process died is made again after this long. */
const CLAIM_MS = TIMEOUT_MS + 5000;

/** Sends callbacks. The feed makes it prompt, and the sweep makes it complete. */
export class Courier {
  readonly #weir: Weir;
  readonly #deliveries: Deliveries;
  readonly #loop: Loop;
  readonly #stopping = new AbortController();
  readonly #stopListening: () => void;
  /** Attempts in progress, by callback. */
  readonly #sending = new Map<string, Set<Promise<void>>>();
  /** The ids of the runs that have ended since the last step, for each workflow that has a callback. */
  #ended = new Map<string, string[]>();
  #sweepAt = 0;

  constructor(weir: Weir) {
    this.#weir = weir;
    this.#deliveries = new Deliveries(weir.store);
    this.#stopListening = weir.feed.onAnyRun((change) => this.#notice(change));
    this.#loop = new Loop('Callbacks', () => this.#step());
  }

  /** Callbacks or deliveries have changed. */
  wake(): void {
    this.#loop.wake();
  }

  async stop(): Promise<void> {
    this.#stopListening();
    await this.#loop.stop();
    this.#stopping.abort();
    await Promise.all([...this.#sending.values()].flatMap((attempts) => [...attempts]));
  }

  #notice({ record }: RunChange): void {
    const ended = hasEnded(record.status) && this.#ended.get(record.workflowId ?? '');
    if (!ended) return;
    ended.push(record.id);
    this.wake();
  }

  async #step(): Promise<number | undefined> {
    const callbacks = await this.#deliveries.activeCallbacks();
    const ended = this.#ended;
    this.#ended = new Map(callbacks.map(({ workflowId }) => [workflowId, []]));
    if (callbacks.length === 0) return undefined;

    const isSweepDue = Date.now() >= this.#sweepAt;
    if (isSweepDue) this.#sweepAt = Date.now() + SWEEP_EVERY_MS;
    for (const callback of callbacks) {
      // With no list, nobody was listening for this workflow's runs.
      const runIds = ended.get(callback.workflowId);
      if (isSweepDue || !runIds || runIds.length > RUNS_PER_QUERY) await this.#deliveries.sweep(callback);
      else if (runIds.length > 0) await this.#deliveries.queueFor(callback, runIds);
    }
    return this.#sendDue(new Map(callbacks.map((callback) => [callback.id, callback])));
  }

  /** Gives the time when the next delivery is due. */
  async #sendDue(callbacks: Map<string, Callback>): Promise<number | undefined> {
    const isBusy = (id: string): boolean => (this.#sending.get(id)?.size ?? 0) >= SENT_AT_ONCE;
    const pending = await this.#deliveries.pending([...this.#sending.keys()].filter(isBusy), READ_AT_ONCE);
    for (const delivery of pending) {
      const { id, triggerId, dueAt } = delivery;
      if (dueAt > Date.now()) return dueAt;
      const callback = callbacks.get(triggerId);
      if (!callback || isBusy(triggerId)) continue;
      const claimedUntil = Date.now() + CLAIM_MS;
      if (await this.#deliveries.advance(id, dueAt, { dueAt: claimedUntil })) {
        this.#track(triggerId, this.#attempt(callback, delivery, claimedUntil));
      }
    }
    return pending.length === READ_AT_ONCE ? Date.now() : undefined;
  }

  #track(triggerId: string, work: Promise<void>): void {
    const attempts = this.#sending.get(triggerId) ?? new Set();
    const attempt = work
      .catch((error) => log.error({ triggerId, err: driverError(error) }, "A callback's attempt was not recorded."))
      .finally(() => {
        attempts.delete(attempt);
        if (attempts.size === 0) this.#sending.delete(triggerId);
        this.wake();
      });
    this.#sending.set(triggerId, attempts.add(attempt));
  }

  async #attempt(callback: Callback, delivery: Delivery, claimedUntil: number): Promise<void> {
    const { signal } = this.#stopping;
    const at = Date.now();
    const { retryAfterMs, ...answer } = await postCallback(this.#weir, callback, delivery, signal);
    const attempts = [...delivery.attempts, { at, durationMs: Date.now() - at, ...answer }].slice(-ATTEMPTS_KEPT);

    let change: Partial<Delivery> = { status: 'DELIVERED', dueAt: null, attempts };
    if (answer.error && signal.aborted) {
      // The receiver is not at fault, so no attempt is spent.
      change = { dueAt: Date.now() };
    } else if (answer.error) {
      const failures = delivery.failures + 1;
      const waitMs = backoffMs(failures, retryAfterMs);
      change = { failures, attempts, ...(waitMs ? { dueAt: Date.now() + waitMs } : { status: 'FAILED', dueAt: null }) };
      log.warn({ triggerId: callback.id, runId: delivery.runId, failures, reason: answer.error }, 'A callback failed.');
    }
    await this.#deliveries.advance(delivery.id, claimedUntil, change);
  }
}
