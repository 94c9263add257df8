import { drizzle } from 'drizzle-orm/node-postgres';
import pg from 'pg';
import { log } from '../log.ts';
import { migrate } from './migrations.ts';
import * as tables from './schema/index.ts';
import type { Db, Store } from './store.ts';

/** Any number that no other program on the database locks. This one spells "weir". */
const MIGRATION_LOCK = 0x77656972;

export async function openPostgresql(url: string): Promise<Store> {
  const pool = new pg.Pool({
    connectionString: url,
    connectionTimeoutMillis: 10_000,
    // A process that freezes in a transaction would keep its runs' rows locked against their next owner.
    idle_in_transaction_session_timeout: 8000,
  });
  pool.on('error', (error) => log.warn({ reason: error.message }, 'A database connection was lost.'));
  // A connection that is lost while it is in use fails its query, which is where the loss is handled.
  pool.on('connect', (client) => client.on('error', () => {}));
  const transactions = new WeakMap<pg.PoolClient, Db>();

  async function transaction<T>(work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
    const client = await pool.connect();
    try {
      await client.query('begin');
      const result = await work(client);
      await client.query('commit');
      client.release();
      return result;
    } catch (error) {
      await client.query('rollback').then(
        () => client.release(),
        () => client.release(true),
      );
      throw error;
    }
  }

  await transaction(async (client) => {
    await client.query('select pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
    await migrate('postgresql', async (text) => (await client.query({ text, rowMode: 'array' })).rows[0]?.[0]);
  });

  return {
    dialect: 'postgresql',
    tables,
    db: drizzle(pool, { casing: 'snake_case' }),
    write: (work) =>
      transaction((client) => {
        const tx = transactions.get(client) ?? drizzle(client, { casing: 'snake_case' });
        transactions.set(client, tx);
        return work(tx);
      }),
    close: () => pool.end(),
  };
}
