import type { Capability } from '@weir/core';
import { integer, pgTable, text } from 'drizzle-orm/pg-core';
import type { HttpConnectionType } from '../../providers/connection.ts';

/** The connections made through the API. Those of the config file are never stored. */
export const connections = pgTable('connections', {
  name: text().primaryKey(),
  type: text().$type<HttpConnectionType>().notNull(),
  baseUrl: text(),
  sealedKey: text(),
  /** The environment variable that holds the key, where none is stored. */
  keyVariable: text(),
  maxConcurrent: integer().notNull(),
  requestsPerMinute: integer(),
});

export const defaultModels = pgTable('default_models', {
  capability: text().$type<Capability>().primaryKey(),
  connection: text().notNull(),
  model: text().notNull(),
});
