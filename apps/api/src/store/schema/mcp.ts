import { pgTable, text } from 'drizzle-orm/pg-core';
import { int64 } from './columns.ts';

/** Tool calls in progress, so that a cancel finds its run whichever server it reaches. */
export const mcpCalls = pgTable('mcp_calls', {
  key: text().primaryKey(),
  runId: text().notNull(),
  createdAt: int64().notNull(),
});
