import { Mutex } from 'async-mutex';
import Database from 'better-sqlite3';
import { drizzle } from 'drizzle-orm/sqlite-proxy';
import { LRUCache } from 'lru-cache';
import { migrate } from './migrations.ts';
import { sqliteTables } from './sqlite-tables.ts';
import type { Db, Store, Tables } from './store.ts';

/** drizzle's proxy driver is the one that makes SQLite's queries asynchronous, as PostgreSQL's are. */
function queriesOn(connection: Database.Database): Db {
  const statements = new LRUCache<string, Database.Statement>({
    max: 500,
    memoMethod: (sql) => connection.prepare(sql),
  });
  const db = drizzle(
    async (sql, params, method) => {
      const statement = statements.memo(sql);
      if (statement.reader) return { rows: statement.raw()[method === 'get' ? 'get' : 'all'](params) as unknown[] };
      statement.run(params);
      return { rows: [] };
    },
    undefined,
    { casing: 'snake_case' },
  );
  return db as unknown as Db;
}

export async function openSqlite(file: string): Promise<Store> {
  const writer = new Database(file);
  writer.pragma('journal_mode = WAL');
  // In WAL mode better-sqlite3 otherwise leaves commits unsynced. macOS needs `fullfsync` to flush the drive.
  writer.pragma('synchronous = FULL');
  writer.pragma('fullfsync = ON');
  const tx = queriesOn(writer);
  const turns = new Mutex();

  const write: Store['write'] = (work) =>
    turns.runExclusive(async () => {
      writer.exec('begin immediate');
      try {
        const result = await work(tx);
        writer.exec('commit');
        return result;
      } finally {
        if (writer.inTransaction) writer.exec('rollback');
      }
    });

  await write(() =>
    migrate('sqlite', async (sql) => {
      const statement = writer.prepare(sql);
      return statement.reader ? statement.pluck().get() : statement.run();
    }),
  );

  // A connection of its own, so that reads never see a transaction that may yet roll back.
  const reader = new Database(file, { readonly: true });
  return {
    dialect: 'sqlite',
    tables: sqliteTables as unknown as Tables,
    db: queriesOn(reader),
    write,
    close: () =>
      turns.runExclusive(() => {
        reader.close();
        writer.close();
      }),
  };
}
