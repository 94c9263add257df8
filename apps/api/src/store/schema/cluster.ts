import { index, pgTable, text } from 'drizzle-orm/pg-core';
import { int64, json } from './columns.ts';

/** Cancels and answers on their way to the process that owns the run. */
export const runCommands = pgTable('run_commands', {
  id: text().primaryKey(),
  runId: text().notNull(),
  command: json<unknown>().notNull(),
});

/** The calls of the last minute, on connections that limit their rate. */
export const recentCalls = pgTable('recent_calls', { connection: text().notNull(), at: int64().notNull() }, (table) => [
  index('recent_calls_by_connection').on(table.connection, table.at),
]);
