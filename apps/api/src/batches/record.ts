import { eq, sql } from 'drizzle-orm';
import type { RowStatus } from '../store/schema/batches.ts';
import type { Db, Store, Tables } from '../store/store.ts';

export type BatchRecord = Tables['batches']['$inferSelect'];
export type RowRecord = Tables['batchRows']['$inferSelect'];

export const rowsLive = ({ counts }: BatchRecord): number => counts.PENDING + counts.RUNNING + counts.WAITING;

export function moveCount({ counts }: BatchRecord, from: RowStatus, to: RowStatus, rows = 1): void {
  counts[from] -= rows;
  counts[to] += rows;
}

/**
 * Changes a batch and its rows in one transaction, and stores what `change` did to the record. The batch is locked
 * first, so changes take turns however many processes make them. Gives nothing if there is no such batch.
 */
export function changeBatch<T>(
  store: Store,
  id: string,
  change: (batch: BatchRecord, tx: Db) => Promise<T> | T,
): Promise<{ batch: BatchRecord; result: T } | undefined> {
  const { batches } = store.tables;
  return store.write(async (tx) => {
    const it = eq(batches.id, id);
    const [batch] = await tx
      .update(batches)
      .set({ total: sql`${batches.total}` })
      .where(it)
      .returning();
    if (!batch) return undefined;
    const before = JSON.stringify(batch);
    const result = await change(batch, tx);
    const { status, canceledBy, endedAt, loaded, counts, costUsd, pace, rowsAtOnce } = batch;
    if (JSON.stringify(batch) !== before)
      await tx
        .update(batches)
        .set({ status, canceledBy, endedAt, loaded, counts, costUsd, pace, rowsAtOnce })
        .where(it);
    return { batch, result };
  });
}
