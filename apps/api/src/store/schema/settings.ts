import { pgTable, text } from 'drizzle-orm/pg-core';
import { json } from './columns.ts';

/** What an admin sets for the whole server. Whoever reads a value parses it. */
export const settings = pgTable('settings', { key: text().primaryKey(), value: json<unknown>().notNull() });
