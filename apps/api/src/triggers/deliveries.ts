import { RUN_LIVE_STATUSES } from '@weir/core';
import { and, asc, desc, eq, gte, inArray, isNotNull, isNull, lt, min, notInArray, type SQL } from 'drizzle-orm';
import { v7 as uuid } from 'uuid';
import { notFound } from '../refusal.ts';
import type { Store, Tables } from '../store/store.ts';
import type { TriggerOf } from './triggers.ts';

export type Delivery = Tables['deliveries']['$inferSelect'];
export type Callback = TriggerOf<'callback'>;

export const RUNS_PER_QUERY = 500;
const KEPT_MS = 30 * 86_400_000;

/** A run's id holds the time when it was made. It is on disk within this long, by any server's clock. */
const SETTLING_MS = 5 * 60_000;

/** Sorts before the id of every run that was made from then on. */
const idAt = (msecs: number): string => uuid({ msecs, seq: 0, random: new Uint8Array(16) });

/** What callbacks owe and have sent. What they owe follows from the runs table, so no crash can lose it. */
export class Deliveries {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Those that are switched on, of workflows that are not deleted. */
  async activeCallbacks(): Promise<Callback[]> {
    const { triggers, workflows } = this.#store.tables;
    const rows = await this.#store.db
      .select({ trigger: triggers })
      .from(triggers)
      .innerJoin(workflows, eq(workflows.id, triggers.workflowId))
      .where(and(eq(triggers.type, 'callback'), eq(triggers.enabled, true), isNull(workflows.deletedAt)));
    return rows.map(({ trigger }) => trigger as Callback);
  }

  /** Queues what a callback owes for these runs. */
  async queueFor(callback: Callback, runIds: string[]): Promise<void> {
    await this.#queue(callback, inArray(this.#store.tables.runs.id, runIds));
  }

  /** Queues all that a callback owes, whether or not any process saw those runs end, and forgets old deliveries. */
  async sweep(callback: Callback): Promise<void> {
    const { runs, triggers, deliveries } = this.#store.tables;
    const from = callback.sweptTo ?? '';
    // Read first: a run that ends during the sweep must be looked at by the next.
    const settled = idAt(Date.now() - SETTLING_MS);
    const [oldestLive] = await this.#store.db
      .select({ id: min(runs.id) })
      .from(runs)
      .where(
        and(eq(runs.workflowId, callback.workflowId), gte(runs.id, from), inArray(runs.status, RUN_LIVE_STATUSES)),
      );
    const sweptTo = oldestLive?.id && oldestLive.id < settled ? oldestLive.id : settled;

    for (let after: string | undefined = from; after !== undefined; ) {
      after = (await this.#queue(callback, gte(runs.id, after)))[RUNS_PER_QUERY - 1];
    }
    await this.#store.write(async (tx) => {
      await tx.update(triggers).set({ sweptTo }).where(eq(triggers.id, callback.id));
      // One that a later sweep would still look for has to stay, or it would be owed again.
      const forgettable = and(lt(deliveries.runId, from), lt(deliveries.runId, idAt(Date.now() - KEPT_MS)));
      const old = and(isNull(deliveries.dueAt), lt(deliveries.createdAt, Date.now() - KEPT_MS));
      await tx.delete(deliveries).where(and(eq(deliveries.triggerId, callback.id), forgettable, old));
    });
  }

  /** The pending deliveries of active callbacks, soonest first. */
  async pending(exceptTriggerIds: string[], limit: number): Promise<(Delivery & { dueAt: number })[]> {
    const { deliveries, triggers, workflows } = this.#store.tables;
    const active = and(eq(triggers.enabled, true), isNull(workflows.deletedAt));
    const rows = await this.#store.db
      .select({ delivery: deliveries })
      .from(deliveries)
      .innerJoin(triggers, eq(triggers.id, deliveries.triggerId))
      .innerJoin(workflows, eq(workflows.id, triggers.workflowId))
      .where(and(isNotNull(deliveries.dueAt), active, notInArray(deliveries.triggerId, exceptTriggerIds)))
      .orderBy(asc(deliveries.dueAt))
      .limit(limit);
    return rows.map(({ delivery }) => delivery as Delivery & { dueAt: number });
  }

  /** Changes a delivery only if it is still due at that time, so of several processes one succeeds. */
  async advance(id: string, dueAt: number, change: Partial<Delivery>): Promise<boolean> {
    const { deliveries } = this.#store.tables;
    const changed = await this.#store.write((tx) =>
      tx
        .update(deliveries)
        .set(change)
        .where(and(eq(deliveries.id, id), eq(deliveries.dueAt, dueAt)))
        .returning({ id: deliveries.id }),
    );
    return changed.length > 0;
  }

  /** By run, newest first. */
  list(triggerId: string, limit: number, beforeRunId?: string): Promise<Delivery[]> {
    const { deliveries } = this.#store.tables;
    return this.#store.db
      .select()
      .from(deliveries)
      .where(and(eq(deliveries.triggerId, triggerId), beforeRunId ? lt(deliveries.runId, beforeRunId) : undefined))
      .orderBy(desc(deliveries.runId))
      .limit(limit);
  }

  /** Makes a delivery due now, with all of its retries. */
  async resend(triggerId: string, id: string): Promise<Delivery> {
    const { deliveries } = this.#store.tables;
    const [delivery] = await this.#store.write((tx) =>
      tx
        .update(deliveries)
        .set({ status: 'PENDING', dueAt: Date.now(), failures: 0 })
        .where(and(eq(deliveries.triggerId, triggerId), eq(deliveries.id, id)))
        .returning(),
    );
    if (!delivery) throw notFound('delivery', id);
    return delivery;
  }

  /** Gives the ids of the runs that it queued a delivery for, in order. */
  async #queue({ id: triggerId, workflowId, enabledAt }: Callback, among: SQL): Promise<string[]> {
    const { runs, deliveries } = this.#store.tables;
    const reported = and(gte(runs.endedAt, enabledAt), isNotNull(runs.version), eq(runs.dryRun, false));
    const owed = await this.#store.db
      .select({ runId: runs.id })
      .from(runs)
      .leftJoin(deliveries, and(eq(deliveries.triggerId, triggerId), eq(deliveries.runId, runs.id)))
      .where(and(eq(runs.workflowId, workflowId), among, reported, isNull(deliveries.id)))
      .orderBy(asc(runs.id))
      .limit(RUNS_PER_QUERY);
    if (owed.length === 0) return [];

    const now = Date.now();
    const fresh = { triggerId, status: 'PENDING' as const, dueAt: now, failures: 0, attempts: [], createdAt: now };
    const rows = owed.map(({ runId }) => ({ id: uuid(), runId, ...fresh }));
    await this.#store.write((tx) => tx.insert(deliveries).values(rows).onConflictDoNothing());
    return owed.map(({ runId }) => runId);
  }
}
