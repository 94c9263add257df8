import { join } from 'node:path';
import { causeOf } from '@weir/core';
import { SetupError } from '../refusal.ts';
import { openSqlite } from './sqlite.ts';
import type { Store } from './store.ts';

export const sqliteFile = (dataDir: string): string => join(dataDir, 'weir.sqlite');

/** PostgreSQL where there is a URL, else SQLite in the data folder. The schema is up to date when this resolves. */
export async function openStore(dataDir: string, databaseUrl: string | undefined): Promise<Store> {
  try {
    if (databaseUrl) return await (await import('./postgresql.ts')).openPostgresql(databaseUrl);
    return await openSqlite(sqliteFile(dataDir));
  } catch (error) {
    if (error instanceof SetupError) throw error;
    const database = databaseUrl ? 'that WEIR_DATABASE_URL names' : sqliteFile(dataDir);
    throw new SetupError(`The database ${database} cannot be opened: ${causeOf(error)}.`);
  }
}
