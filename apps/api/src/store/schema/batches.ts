import type { RunError, Values } from '@weir/core';
import { boolean, doublePrecision, index, integer, pgTable, primaryKey, text, uniqueIndex } from 'drizzle-orm/pg-core';
import { int64, json } from './columns.ts';

export const BATCH_LIVE_STATUSES = ['RUNNING', 'PAUSED', 'CANCELING'] as const;
export const BATCH_STATUSES = [...BATCH_LIVE_STATUSES, 'COMPLETED', 'FAILED', 'CANCELED'] as const;
export type BatchStatus = (typeof BATCH_STATUSES)[number];

/** `WAITING` is for a person. A row that waits for anything else is `RUNNING`. */
export const ROW_STATUSES = ['PENDING', 'RUNNING', 'WAITING', 'COMPLETED', 'FAILED', 'CANCELED', 'SKIPPED'] as const;
export type RowStatus = (typeof ROW_STATUSES)[number];

/** How a file's cells become inputs. */
export interface Reading {
  sheet?: string;
  /** The row of the file that names the columns. */
  headerLine?: number;
  /** By input: its column's place, from 0, or null to leave the input to its default. */
  columns?: Record<string, number | null>;
  /** The artifacts that cells may name, by their file names. */
  files?: Record<string, string>;
}

/** Every change to a batch or its rows first locks its row here, so that changes from many processes take turns. */
export const batches = pgTable(
  'batches',
  {
    id: text().primaryKey(),
    /** The artifact that holds the rows. */
    fileId: text().notNull(),
    fileName: text().notNull(),
    reading: json<Reading>().notNull(),
    workflowId: text(),
    version: integer(),
    workflowName: text().notNull(),
    definition: text().notNull(),
    dryRun: boolean().notNull(),
    /** The hash of all that decides the results, where the batch can be found again by it. */
    fingerprint: text(),
    startedBy: text().notNull(),
    createdAt: int64().notNull(),
    rowsAtOnce: integer().notNull(),
    total: integer().notNull(),
    /** How many of the file's rows have been copied to `batch_rows`. */
    loaded: integer().notNull(),

    status: text().$type<BatchStatus>().notNull(),
    canceledBy: text(),
    /** Null while it is live. A retry makes it live again. */
    endedAt: int64(),
    counts: json<Record<RowStatus, number>>().notNull(),
    /** Over every run of its rows, retries included. */
    costUsd: doublePrecision(),
    /** How many rows were still to do at two recent moments, the older first. The time left is reckoned from these. */
    pace: json<{ at: number; left: number }[]>().notNull(),
  },
  (table) => [index('batches_by_status').on(table.status), uniqueIndex('batches_by_fingerprint').on(table.fingerprint)],
);

/** A row's outputs are its run's, so they go when the run is deleted. No run of a live batch may be deleted. */
export const batchRows = pgTable(
  'batch_rows',
  {
    batchId: text().notNull(),
    /** Counts the rows that hold data, from 1. */
    row: integer().notNull(),
    inputs: json<Values>().notNull(),
    status: text().$type<RowStatus>().notNull(),
    /** Stored before the run is, so that whoever offers the row again offers the same run. */
    runId: text(),
    retryOf: text(),
    error: json<RunError | null>(),
    /** What the batch's cost holds of this run's. */
    costUsd: doublePrecision(),
  },
  (table) => [
    primaryKey({ columns: [table.batchId, table.row] }),
    index('batch_rows_by_status').on(table.batchId, table.status, table.row),
    index('batch_rows_by_run').on(table.runId),
  ],
);

/** The texts that a node's near-duplicate check has accepted in a batch, in order. */
export const batchClaims = pgTable(
  'batch_claims',
  {
    batchId: text().notNull(),
    node: text().notNull(),
    seq: integer().notNull(),
    /** The row, and the item if there is one. */
    owner: text().notNull(),
    text: json<string>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.batchId, table.node, table.seq] })],
);
