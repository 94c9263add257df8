import { setTimeout as sleep } from 'node:timers/promises';
import { and, asc, count, gt, lt, type SQL, sql } from 'drizzle-orm';
import { z } from 'zod';
import { deleteBatch } from '../batches/delete-batch.ts';
import type { Outcome } from '../console/many.ts';
import { acceptedWithin } from '../console/run-ids.ts';
import { log } from '../log.ts';
import type { Services } from '../services.ts';
import { Setting } from '../store/settings.ts';
import { driverError } from '../store/unavailable.ts';
import { deleteRuns } from './delete-runs.ts';
import { pruneDefinitions } from './prune-definitions.ts';
import { releaseOlderThan, sweepArtifacts } from './sweep-artifacts.ts';

const DAY_MS = 86_400_000;
const PASS_EVERY_MS = 3_600_000;
const FIRST_PASS_AFTER_MS = 10_000;
/** A run that was given a file just before its release is on disk by then. */
const SETTLE_MS = 1000;
const RUNS_PER_PAGE = 200;

const DAYS = 'Give a whole number of days from 1 to 3650, or null to keep runs.';
export const daysSchema = z.int(DAYS).min(1, DAYS).max(3650, DAYS);

export const policySchema = z.strictObject({
  days: daysSchema
    .nullable()
    .meta({ description: 'Runs are deleted this many days after their end. Null keeps them.' }),
});

export type Policy = z.infer<typeof policySchema>;

/** Deletes runs, by hand or by age, and then whatever only they needed. Every step can be cut short and repeated. */
export class Retention {
  readonly #services: Pick<Services, 'store' | 'artifacts'>;
  readonly #policy: Setting<Policy>;
  readonly #stopping = new AbortController();
  #timer: NodeJS.Timeout | undefined;
  #passes = Promise.resolve();
  #isPassDue = false;

  constructor(services: Pick<Services, 'store' | 'artifacts'>) {
    this.#services = services;
    this.#policy = new Setting(services.store, 'retention', policySchema.default({ days: null }));
  }

  policy(): Promise<Policy> {
    return this.#policy.get();
  }

  async setPolicy(policy: Policy): Promise<void> {
    await this.#policy.set(policy);
    this.tidySoon();
  }

  /** The runs are gone when this resolves. Their files follow in the background. */
  async delete(ids: string[]): Promise<Outcome> {
    const outcome = await deleteRuns(this.#services.store, ids);
    if (outcome.done.length > 0) this.tidySoon();
    return outcome;
  }

  /** How many runs a policy would delete now. */
  async countOlderThan(days: number): Promise<number> {
    const { db, tables } = this.#services.store;
    const expired = this.#endedBefore(Date.now() - days * DAY_MS);
    return (await db.select({ runs: count() }).from(tables.runs).where(expired))[0]?.runs ?? 0;
  }

  start(afterMs = FIRST_PASS_AFTER_MS): void {
    this.#timer = setTimeout(() => {
      this.tidySoon();
      this.start(PASS_EVERY_MS);
    }, afterMs).unref();
  }

  stop(): Promise<void> {
    clearTimeout(this.#timer);
    this.#stopping.abort();
    return this.#passes;
  }

  /** However often this is called during a pass, one more pass follows. */
  tidySoon(): void {
    if (this.#isPassDue) return;
    this.#isPassDue = true;
    this.#passes = this.#passes
      .then(() => {
        this.#isPassDue = false;
        return this.#pass();
      })
      .catch((error) => {
        if (!this.#stopping.signal.aborted)
          log.error({ err: driverError(error) }, 'Old runs and files were not deleted.');
      });
  }

  async #pass(): Promise<void> {
    const { signal } = this.#stopping;
    signal.throwIfAborted();
    await this.#expire();
    await pruneDefinitions(this.#services.store);
    await sweepArtifacts(this.#services, { settle: () => sleep(SETTLE_MS, undefined, { signal }), signal });
  }

  async #expire(): Promise<void> {
    const { store } = this.#services;
    const { runs } = store.tables;
    for (let after = ''; ; ) {
      this.#stopping.signal.throwIfAborted();
      // Read for each page, so that an admin who chose too few days can stop it.
      const { days } = await this.policy();
      if (days === null) return;
      const cutoffMs = Date.now() - days * DAY_MS;
      const page = await store.db
        .select({ id: runs.id })
        .from(runs)
        .where(and(gt(runs.id, after), this.#endedBefore(cutoffMs)))
        .orderBy(asc(runs.id))
        .limit(RUNS_PER_PAGE);
      const last = page.at(-1);
      if (!last) return this.#expireRest(cutoffMs);
      await deleteRuns(
        store,
        page.map(({ id }) => id),
      );
      after = last.id;
    }
  }

  async #expireRest(cutoffMs: number): Promise<void> {
    const { store } = this.#services;
    const { batches } = store.tables;
    const expired = await store.db.select({ id: batches.id }).from(batches).where(lt(batches.endedAt, cutoffMs));
    for (const { id } of expired) await deleteBatch(store, id);
    await releaseOlderThan(store, cutoffMs);
  }

  /** A batch's runs are as old as the batch's end, so that its results are never there in part. */
  #endedBefore(cutoffMs: number): SQL | undefined {
    const { runs, batches } = this.#services.store.tables;
    return and(
      acceptedWithin(runs.id, undefined, cutoffMs),
      lt(runs.endedAt, cutoffMs),
      sql`not exists (select 1 from ${batches} as batch
        where batch.id = ${runs}.batch_id and (batch.ended_at is null or batch.ended_at >= ${cutoffMs}))`,
    );
  }
}
