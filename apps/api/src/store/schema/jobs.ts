import type { Capability, JobStatus, UnitError } from '@weir/core';
import { boolean, doublePrecision, index, integer, pgTable, text } from 'drizzle-orm/pg-core';
import type { Exchange, TaskHandle, Usage } from '../../providers/capabilities.ts';
import { int64, json } from './columns.ts';

/** ScenarioJobs: one for each provider call, with its evidence. */
export const jobs = pgTable(
  'jobs',
  {
    id: text().primaryKey(),
    runId: text().notNull(),
    node: text().notNull(),
    item: integer(),
    capability: text().$type<Capability>().notNull(),
    model: text().notNull(),
    execution: text().$type<'inline' | 'external-async'>().notNull(),
    status: text().$type<JobStatus>().notNull(),
    /** The provider may still be working on it. A canceled task stays open until the provider has been told. */
    open: boolean().notNull(),
    createdAt: int64().notNull(),
    endedAt: int64(),
    costUsd: doublePrecision(),
    usage: json<Usage | null>(),
    error: json<UnitError | null>(),
    handle: json<TaskHandle | null>(),
    /** The last message that a language model was sent. */
    prompt: json<string | null>(),
    /** The model's text, before anything was stripped or parsed. */
    reply: json<string | null>(),
    exchanges: json<Exchange[]>().notNull(),
  },
  (table) => [
    index('jobs_by_run').on(table.runId, table.id),
    index('jobs_by_open').on(table.open, table.runId),
    // Holds all that a list is filtered by, so that a search for something rare passes over no evidence.
    index('jobs_listed').on(table.id, table.status, table.capability, table.model, table.node),
  ],
);
