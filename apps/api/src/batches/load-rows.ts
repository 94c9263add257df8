import { jsonBytes } from '@weir/core';
import type { Services } from '../services.ts';
import { placeholders } from '../store/placeholders.ts';
import { openRows } from './check-file.ts';
import { type BatchRecord, changeBatch, type RowRecord } from './record.ts';

const ROWS_PER_COMMIT = 1000;
const BYTES_PER_COMMIT = 4 * 2 ** 20;

const NOT_STARTED = { status: 'PENDING', runId: null, retryOf: null, error: null, costUsd: null } as const;

/** Copies the rows that are still only in the file into the database, and yields after each commit. */
export async function* loadRows(services: Services, batch: BatchRecord): AsyncIterable<void> {
  const { store, definitions } = services;
  const { batchRows } = store.tables;
  const { plan } = await definitions.load(batch.definition);
  const file = await openRows(services, plan.workflow, batch.fileId, batch.reading);

  let [row, bytes] = [0, 0];
  const rows: RowRecord[] = [];
  for await (const { inputs } of file.rows()) {
    if (++row <= batch.loaded) continue;
    rows.push({ ...NOT_STARTED, batchId: batch.id, row, inputs });
    bytes += jsonBytes(inputs);
    if (rows.length < ROWS_PER_COMMIT && bytes < BYTES_PER_COMMIT && row < batch.total) continue;

    await changeBatch(store, batch.id, async (current, tx) => {
      const insert = tx.insert(batchRows).values(placeholders(batchRows)).prepare('batch_insert_row');
      // Another process may be ahead with the same work.
      for (const record of rows) if (record.row > current.loaded) await insert.execute(record);
      current.loaded = Math.max(current.loaded, row);
    });
    [rows.length, bytes] = [0, 0];
    yield;
  }
}
