import type { Workflow } from '@weir/core';
import { integer, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { int64, json } from './columns.ts';

/** Each distinct workflow file once, however many versions and runs use it. */
export const definitions = pgTable('definitions', {
  sha256: text().primaryKey(),
  workflow: json<Workflow>().notNull(),
});

export const workflows = pgTable('workflows', {
  id: text().primaryKey(),
  name: text().notNull(),
  description: text().notNull(),
  nodeCount: integer().notNull(),
  draft: json<Workflow>().notNull(),
  /** Counts the draft's saves, so that a stale editor cannot overwrite a newer one. */
  revision: integer().notNull(),
  latestVersion: integer(),
  createdAt: int64().notNull(),
  updatedAt: int64().notNull(),
  deletedAt: int64(),
});

export const workflowVersions = pgTable(
  'workflow_versions',
  {
    workflowId: text().notNull(),
    version: integer().notNull(),
    definition: text().notNull(),
    note: text().notNull(),
    createdBy: text().notNull(),
    createdAt: int64().notNull(),
  },
  (table) => [primaryKey({ columns: [table.workflowId, table.version] })],
);
