import { pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { int64 } from './columns.ts';

export const voices = pgTable(
  'voices',
  {
    id: text().notNull(),
    connection: text().notNull(),
    model: text().notNull(),
    name: text().notNull(),
    createdAt: int64().notNull(),
  },
  (table) => [primaryKey({ columns: [table.id, table.connection] })],
);
