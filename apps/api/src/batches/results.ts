import { hasEnded, outputsOf, own, type Values, type Workflow } from '@weir/core';
import { and, asc, eq, gt } from 'drizzle-orm';
import type { Services } from '../services.ts';
import type { RowStatus } from '../store/schema/batches.ts';
import type { BatchRecord, RowRecord } from './record.ts';
import { RUN_DELETED } from './step.ts';
import { glimpse, type RowPage } from './view.ts';

const ROWS_PER_READ = 100;

/** How many runs are replayed at once: enough to hide a database's latency, though each may hold large values. */
const RUNS_AT_ONCE = 10;

export type Result = RowRecord & { outputs: Values };

export interface RowFilter {
  status?: RowStatus;
  after?: number;
}

async function resultOf({ history }: Services, row: RowRecord): Promise<Result> {
  const record = row.runId === null || !hasEnded(row.status) ? undefined : await history.find(row.runId);
  if (record) return { ...row, outputs: outputsOf(await history.replay(await history.open(record))) };
  return { ...row, outputs: {}, error: row.status === 'COMPLETED' ? RUN_DELETED : row.error };
}

/** A batch's rows in order, each with what its run delivered. */
export async function* resultsOf(services: Services, batchId: string, filter: RowFilter = {}): AsyncIterable<Result> {
  const { db, tables } = services.store;
  const { batchRows: rows } = tables;
  const wanted = and(eq(rows.batchId, batchId), filter.status && eq(rows.status, filter.status));
  for (let after: number | undefined = filter.after ?? 0; after !== undefined; ) {
    const page: RowRecord[] = await db
      .select()
      .from(rows)
      .where(and(wanted, gt(rows.row, after)))
      .orderBy(asc(rows.row))
      .limit(ROWS_PER_READ);
    after = page.at(-1)?.row;
    while (page.length > 0)
      yield* await Promise.all(page.splice(0, RUNS_AT_ONCE).map((row) => resultOf(services, row)));
    // SQLite answers without a turn of the event loop, so a long export would otherwise keep everything else waiting.
    await new Promise(setImmediate);
  }
}

/** A result as a table's row: its inputs, with their defaults, and then its outputs. */
export const valuesOf = ({ inputs = {}, outputs = {} }: Workflow, result: Result): unknown[] => [
  ...Object.entries(inputs).map(([name, input]) =>
    Object.hasOwn(result.inputs, name) ? result.inputs[name] : input.default,
  ),
  ...Object.keys(outputs).map((name) => own(result.outputs, name)),
];

export async function rowPage(
  services: Services,
  batch: BatchRecord,
  filter: RowFilter,
  limit: number,
): Promise<RowPage> {
  const { workflow } = (await services.definitions.load(batch.definition)).plan;
  const [inputs, outputs] = [Object.keys(workflow.inputs ?? {}), Object.keys(workflow.outputs ?? {})];
  const rows: RowPage['rows'] = [];
  for await (const result of resultsOf(services, batch.id, filter)) {
    if (rows.length === limit) return { inputs, outputs, rows, hasMore: true };
    const { row, status, runId, error } = result;
    rows.push({ row, status, runId, error, cells: valuesOf(workflow, result).map(glimpse) });
  }
  return { inputs, outputs, rows, hasMore: false };
}
