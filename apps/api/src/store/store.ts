import type { NodePgDatabase } from 'drizzle-orm/node-postgres';
import type * as schema from './schema/index.ts';

/** Queries are written once, with PostgreSQL's types. They keep to the SQL that SQLite has too, and tests run on both. */
export type Db = NodePgDatabase;
export type Tables = typeof schema;

export interface Store {
  readonly dialect: 'sqlite' | 'postgresql';
  /** The tables in this database's dialect. Queries take them from here, never from `schema/`. */
  readonly tables: Tables;
  /** For reading. It sees only what is committed. */
  readonly db: Db;
  /** One transaction, on disk when this resolves. It must not nest, nor await anything but its own queries. */
  write<T>(work: (tx: Db) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

/** Builds statements once for each database connection, since building a query costs more than running it. */
export function perConnection<T>(prepare: (db: Db) => T): (db: Db) => T {
  const prepared = new WeakMap<Db, T>();
  return (db) => {
    const statements = prepared.get(db) ?? prepare(db);
    prepared.set(db, statements);
    return statements;
  };
}
