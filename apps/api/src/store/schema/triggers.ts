import type { Values } from '@weir/core';
import { boolean, index, integer, pgTable, text, uniqueIndex } from 'drizzle-orm/pg-core';
import { int64, json } from './columns.ts';

export type TriggerSettings =
  | { type: 'webhook'; bodyInput?: string; wait: boolean }
  | { type: 'schedule'; cron: string; timeZone: string; inputs: Values; catchUp: boolean }
  | { type: 'callback'; url: string };

/** What came of a tick or of a webhook's call: a run, or the reason why there is none. */
export interface TriggerOutcome {
  at: number;
  runId?: string;
  error?: string;
}

export const triggers = pgTable(
  'triggers',
  {
    id: text().primaryKey(),
    workflowId: text().notNull(),
    type: text().$type<TriggerSettings['type']>().notNull(),
    settings: json<TriggerSettings>().notNull(),
    /** Sealed. A schedule has none. */
    secret: text(),
    enabled: boolean().notNull(),
    /** When it was made, or last switched on. */
    enabledAt: int64().notNull(),
    /** A schedule's first tick that has not been dealt with. */
    nextTickAt: int64(),
    /** A callback has a delivery for each run that it owes one and whose id sorts before this. */
    sweptTo: text(),
    lastOutcome: json<TriggerOutcome | null>(),
    createdBy: text().notNull(),
    createdAt: int64().notNull(),
  },
  (table) => [index('triggers_by_workflow').on(table.workflowId), index('triggers_by_next_tick').on(table.nextTickAt)],
);

export const DELIVERY_STATUSES = ['PENDING', 'DELIVERED', 'FAILED'] as const;

export interface DeliveryAttempt {
  at: number;
  durationMs: number;
  httpStatus?: number;
  /** Left out where the receiver accepted it. */
  error?: string;
}

/** One run's end, as one callback reports it. */
export const deliveries = pgTable(
  'deliveries',
  {
    id: text().primaryKey(),
    triggerId: text().notNull(),
    runId: text().notNull(),
    status: text().$type<(typeof DELIVERY_STATUSES)[number]>().notNull(),
    /** When it is next tried; null unless it is pending. Whoever moves this on makes the attempt. */
    dueAt: int64(),
    /** Failed attempts since it was last queued. */
    failures: integer().notNull(),
    attempts: json<DeliveryAttempt[]>().notNull(),
    createdAt: int64().notNull(),
  },
  (table) => [
    uniqueIndex('deliveries_by_run').on(table.triggerId, table.runId),
    index('deliveries_by_due_time').on(table.dueAt),
  ],
);
