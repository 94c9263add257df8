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
  },
  (table) => [index('artifacts_by_content').on(table.sha256)],
);
