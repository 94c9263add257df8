import { join } from 'node:path';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { paths } from '../paths.ts';
import { SetupError } from '../refusal.ts';
import type { Store } from './store.ts';

/** Runs a statement inside the store's migration transaction, and gives the first column of its first row. */
export type RunSql = (statement: string) => Promise<unknown>;

/**
 * Applies the migrations that a database lacks, all or none. drizzle's own migrators take no lock, and would open a
 * database that a newer Weir has changed.
 */
export async function migrate(dialect: Store['dialect'], run: RunSql): Promise<void> {
  const migrations = readMigrationFiles({ migrationsFolder: join(paths.migrations, dialect) });
  await run('create table if not exists weir_migrations (number integer primary key)');
  const applied = Number(await run('select count(*) from weir_migrations'));
  if (applied > migrations.length) {
    throw new SetupError('This database was last used by a newer Weir. Upgrade Weir, or restore a backup from before.');
  }
  for (const [number, migration] of migrations.entries()) {
    if (number < applied) continue;
    for (const statement of migration.sql) await run(statement);
    await run(`insert into weir_migrations values (${number})`);
  }
}
