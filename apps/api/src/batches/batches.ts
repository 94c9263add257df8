import { and, desc, eq, inArray, lt, sql } from 'drizzle-orm';
import { notFound, Refusal } from '../refusal.ts';
import type { Dispatch } from '../runs/dispatch.ts';
import type { Runs } from '../runs/runs.ts';
import type { Services } from '../services.ts';
import type { Db } from '../store/store.ts';
import { Feeders } from './feeders.ts';
import { type BatchRequest, prepareBatch } from './intake.ts';
import { type BatchRecord, changeBatch, moveCount } from './record.ts';

export const RETRYABLE = ['FAILED', 'CANCELED'] as const;

export interface StartRequest extends BatchRequest {
  /** What to do where this very workflow and file were started with this option before: give that batch, or a new one. */
  ifRepeated?: 'reuse' | 'replace';
}

/** All that can be asked of batches, through whichever interface. */
export class Batches {
  readonly feeders: Feeders;
  readonly #services: Services;

  constructor(services: Services, runs: Runs, dispatch: Dispatch) {
    this.#services = services;
    this.feeders = new Feeders({ services, runs, dispatch });
  }

  async start({ ifRepeated, ...request }: StartRequest, by: string): Promise<{ batch: BatchRecord; isNew: boolean }> {
    const { store, definitions } = this.#services;
    const { batches } = store.tables;
    const { batch: made, definition, fingerprint } = await prepareBatch(this.#services, request, by);
    const [batch = made] = await store.write(async (tx) => {
      await definitions.insert(tx, definition.plan.workflow, definition.sha256);
      if (ifRepeated === 'replace')
        await tx.update(batches).set({ fingerprint: null }).where(eq(batches.fingerprint, fingerprint));
      return tx
        .insert(batches)
        .values({ ...made, fingerprint: ifRepeated ? fingerprint : null })
        .onConflictDoUpdate({ target: batches.fingerprint, set: { rowsAtOnce: made.rowsAtOnce } })
        .returning();
    });
    const isNew = batch.id === made.id;
    if (isNew) this.feeders.nudge(batch.id);
    // Runs may have ended, or been answered, while no process fed the batch.
    else await this.feeders.sweep(batch.id);
    return { batch: await this.get(batch.id), isNew };
  }

  async get(id: string): Promise<BatchRecord> {
    const { db, tables } = this.#services.store;
    const [batch] = await db.select().from(tables.batches).where(eq(tables.batches.id, id));
    if (!batch) throw notFound('batch', id);
    return batch;
  }

  /** Newest first. */
  list({ before, limit }: { before?: string; limit: number }): Promise<BatchRecord[]> {
    const { db, tables } = this.#services.store;
    const { id } = tables.batches;
    const older = before === undefined ? undefined : lt(id, before);
    return db.select().from(tables.batches).where(older).orderBy(desc(id)).limit(limit);
  }

  /** No more rows start. Those at work go on to their end, so nothing that is paid for is lost. */
  pause(id: string): Promise<BatchRecord> {
    return this.#change(id, (batch) => {
      if (batch.status === 'RUNNING') batch.status = 'PAUSED';
    });
  }

  resume(id: string): Promise<BatchRecord> {
    return this.#change(id, (batch) => {
      if (batch.status === 'PAUSED') batch.status = 'RUNNING';
    });
  }

  cancel(id: string, by: string): Promise<BatchRecord> {
    return this.#change(id, (batch) => {
      if (batch.endedAt === null) Object.assign(batch, { status: 'CANCELING', canceledBy: by });
    });
  }

  /** Puts rows back in line. Each gets a retry of its last run, which reuses the nodes that completed. */
  retry(id: string, statuses: (typeof RETRYABLE)[number][]): Promise<BatchRecord> {
    const { batchRows: rows, runs } = this.#services.store.tables;
    return this.#change(id, async (batch, tx) => {
      if (batch.status === 'CANCELING')
        throw new Refusal('CONFLICT', 'This batch is being canceled. Wait until it has ended, and then retry.');
      if (statuses.every((status) => batch.counts[status] === 0)) return;
      // A row that was refused or canceled before it had a run still goes back to the one before that.
      const lastRun = sql`coalesce((select ${runs.id} from ${runs} where ${runs.id} = ${rows.runId}), ${rows.retryOf})`;
      await tx
        .update(rows)
        .set({ status: 'PENDING', retryOf: lastRun, runId: null, error: null, costUsd: null })
        .where(and(eq(rows.batchId, id), inArray(rows.status, statuses)));
      for (const status of statuses) moveCount(batch, status, 'PENDING', batch.counts[status]);
      batch.pace = [];
      if (batch.endedAt !== null) Object.assign(batch, { status: 'RUNNING', endedAt: null, canceledBy: null });
    });
  }

  async #change(id: string, change: (batch: BatchRecord, tx: Db) => unknown): Promise<BatchRecord> {
    const changed = await changeBatch(this.#services.store, id, change);
    if (!changed) throw notFound('batch', id);
    this.feeders.nudge(id);
    return changed.batch;
  }
}
