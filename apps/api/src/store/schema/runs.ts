import type { Budget, Capability, RunError, RunStatus, Values } from '@weir/core';
import { sql } from 'drizzle-orm';
import { boolean, doublePrecision, index, integer, pgTable, primaryKey, text, uniqueIndex } from 'drizzle-orm/pg-core';
import { int64, json } from './columns.ts';

/** What a run was given beside its workflow. It never changes. */
export interface RunSetup {
  /** The server's default models when the run was accepted. */
  models: Partial<Record<Capability, string>>;
  budget?: Budget;
  /** In a retry: the nodes and items to run again although they completed. */
  from?: string[];
  /** In a batch: its row. */
  row?: number;
}

export const runs = pgTable(
  'runs',
  {
    /** A UUIDv7: lists are sorted, and filtered by time, by this alone. */
    id: text().primaryKey(),
    workflowId: text(),
    version: integer(),
    workflowName: text().notNull(),
    definition: text().notNull(),
    dryRun: boolean().notNull(),
    retryOf: text(),
    batchId: text(),
    startedBy: text().notNull(),
    createdAt: int64().notNull(),
    idempotencyKey: text(),
    requestSha256: text(),
    /** Who said that this run's failure needs nobody. */
    dismissedBy: text(),
    /** Only the holder of the latest epoch may append to the log. */
    epoch: integer().notNull(),
    /** How many times in a row a server died with this run at work. */
    crashes: integer().notNull(),

    // A summary of the log for lists, written in the same transaction as each append.
    status: text().$type<RunStatus>().notNull(),
    startedAt: int64(),
    endedAt: int64(),
    error: json<RunError | null>(),
    approvals: integer().notNull(),
    calls: integer().notNull(),
    tokens: int64().notNull(),
    costUsd: doublePrecision(),
  },
  (table) => [
    index('runs_by_status').on(table.status, table.id),
    index('runs_by_workflow').on(table.workflowId, table.id),
    // Partial, so that they cost most runs nothing.
    index('runs_by_batch').on(table.batchId, table.id).where(sql`batch_id is not null`),
    index('runs_by_retried').on(table.retryOf).where(sql`retry_of is not null`),
    uniqueIndex('runs_by_idempotency_key').on(table.idempotencyKey),
  ],
);

/** Apart from `runs`, so that large inputs are neither read by lists nor written again with each summary. */
export const runInputs = pgTable('run_inputs', {
  runId: text().primaryKey(),
  inputs: json<Values>().notNull(),
  setup: json<RunSetup>().notNull(),
});

/** The log. A row is a JSON array of the events that one commit added to one run. */
export const runEvents = pgTable(
  'run_events',
  { runId: text().notNull(), lastSeq: integer().notNull(), events: text().notNull() },
  (table) => [primaryKey({ columns: [table.runId, table.lastSeq] })],
);

/** Outputs that are too large for an event, as JSON, each once in its run. */
export const runValues = pgTable(
  'run_values',
  { runId: text().notNull(), sha256: text().notNull(), json: text().notNull() },
  (table) => [primaryKey({ columns: [table.runId, table.sha256] })],
);
