import { inArray } from 'drizzle-orm';
import { log } from '../log.ts';
import { BATCH_LIVE_STATUSES } from '../store/schema/batches.ts';
import { driverError } from '../store/unavailable.ts';
import { Feeder, type Machinery } from './feeder.ts';
import { stepper } from './step.ts';

/** How soon a batch is taken up here whose own process has died. */
const ADOPT_EVERY_MS = 10_000;

/** This process's feeders, one for each live batch that it knows of. */
export class Feeders {
  readonly #machinery: Machinery;
  readonly #feeders = new Map<string, Feeder>();
  readonly #running = new Set<Promise<void>>();
  #timer: NodeJS.Timeout | undefined;
  #stopped = false;

  constructor(machinery: Omit<Machinery, 'step'>) {
    const { feed, store } = machinery.services;
    this.#machinery = { ...machinery, step: stepper(store.tables) };
    feed.onAnyRun(({ record }) => record.batchId && this.#feeders.get(record.batchId)?.hear(record));
  }

  /** Has the batch looked at now, and fed until it ends. */
  nudge(id: string): void {
    const known = this.#feeders.get(id);
    known?.nudge();
    if (known || this.#stopped) return;
    const feeder = new Feeder(id, this.#machinery);
    this.#feeders.set(id, feeder);
    const running = feeder.run(() => this.#feeders.delete(id)).finally(() => this.#running.delete(running));
    this.#running.add(running);
  }

  /** The same, and resolves when its rows are up to date with their runs. */
  async sweep(id: string): Promise<void> {
    this.nudge(id);
    await this.#feeders.get(id)?.sweep();
  }

  /** Feeds every live batch from now on, whichever process started it. */
  recover(): void {
    const adopt = (): Promise<void> =>
      this.#adopt().catch((error) => log.warn({ reason: driverError(error).message }, 'Batches could not be listed.'));
    this.#timer ??= setInterval(adopt, ADOPT_EVERY_MS).unref();
    void adopt();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    clearInterval(this.#timer);
    for (const feeder of this.#feeders.values()) feeder.stop();
    await Promise.all(this.#running);
  }

  async #adopt(): Promise<void> {
    const { db, tables } = this.#machinery.services.store;
    const { id, status } = tables.batches;
    const live = await db.select({ id }).from(tables.batches).where(inArray(status, BATCH_LIVE_STATUSES));
    for (const batch of live) if (!this.#feeders.has(batch.id)) this.nudge(batch.id);
  }
}
