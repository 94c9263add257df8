import { copyFile, mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { count, getTableColumns, getTableName, gt, sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Blobs } from '../artifacts/blobs.ts';
import { SetupError } from '../refusal.ts';
import type { Db, Store, Tables } from '../store/store.ts';

/** A row may hold 16 MB, so few are read at once. */
const ROWS_AT_ONCE = 50;

const countRows = async (db: Db, table: PgTable): Promise<number> =>
  (await db.select({ rows: count() }).from(table))[0]?.rows ?? 0;

/** Copies every table from SQLite into an empty PostgreSQL database, all or nothing. Gives the number of rows. */
export function copyRows(from: Store, to: Store): Promise<number> {
  const keys = Object.keys(from.tables) as (keyof Tables)[];
  return to.write(async (tx) => {
    for (const key of keys) {
      if ((await countRows(tx, to.tables[key])) === 0) continue;
      throw new SetupError(
        `The PostgreSQL database is in use already (${getTableName(to.tables[key])} has rows). Move into an empty one. Nothing was changed.`,
      );
    }
    let copied = 0;
    for (const key of keys) {
      const source: PgTable = from.tables[key];
      const rowid = sql<number>`rowid`;
      for (let after = 0; ; ) {
        const page = await from.db
          .select({ rowid, row: getTableColumns(source) })
          .from(source)
          .where(gt(rowid, after))
          .orderBy(rowid)
          .limit(ROWS_AT_ONCE);
        if (page.length === 0) break;
        await tx.insert(to.tables[key] as PgTable).values(page.map(({ row }) => row));
        after = page.at(-1)?.rowid ?? after;
        copied += page.length;
      }
    }
    return copied;
  });
}

/** Copies the bytes of every artifact. Gives the number of files. */
export async function copyBlobs({ db, tables }: Store, from: Blobs, to: Blobs, tempDir: string): Promise<number> {
  const hashes = await db.selectDistinct({ sha256: tables.artifacts.sha256 }).from(tables.artifacts);
  await mkdir(tempDir, { recursive: true });
  for (const { sha256 } of hashes) {
    // A store may keep the file that it is given, and the original must stay.
    const temp = join(tempDir, sha256);
    await copyFile(await from.localPath(sha256), temp);
    await to.put(sha256, temp).finally(() => rm(temp, { force: true }));
  }
  return hashes.length;
}
