import { index, pgTable, text } from 'drizzle-orm/pg-core';
import { int64 } from './columns.ts';

export const artifacts = pgTable(
  'artifacts',
  {
    id: text().primaryKey(),
    sha256: text().notNull(),
    mime: text().notNull(),
    size: int64().notNull(),
    name: text(),
    /** When it was last stored. */
    createdAt: int64().notNull(),
    /** Set when something that used it is deleted, until a sweep has found out whether anything else does. */
    usedUntil: int64(),
  },
  (table) => [index('artifacts_by_content').on(table.sha256)],
);

/** Blobs that have lost an artifact. `begunAt` is 0 until a process sets about removing one. */
export const blobRemovals = pgTable('blob_removals', { sha256: text().primaryKey(), begunAt: int64().notNull() });
