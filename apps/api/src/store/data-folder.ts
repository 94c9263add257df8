import { mkdirSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { causeOf } from '@weir/core';
import Database from 'better-sqlite3';
import { tempDirOf } from '../artifacts/open-blobs.ts';
import { removeStale } from '../artifacts/stale-files.ts';
import { SetupError } from '../refusal.ts';

export class FolderInUse extends SetupError {}

/**
 * Makes the folder and keeps other Weir processes out of it until the returned function is called.
 * The lock is the operating system's, held through SQLite, so even `kill -9` frees it.
 */
export function claimDataFolder(dir: string): () => void {
  try {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    const lock = new Database(join(dir, 'lock'), { timeout: 500 });
    lock.exec('begin exclusive');
    return () => lock.close();
  } catch (error) {
    throw error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY'
      ? new FolderInUse(`Another Weir is using the data folder ${dir}. Stop it, or choose another folder with --data.`)
      : new SetupError(`The data folder ${dir} cannot be used: ${causeOf(error)}. Choose another with --data.`);
  }
}

const DAY_MS = 86_400_000;

/** Processes on one PostgreSQL may share a folder, so there nothing is locked, and only old temporary files go. */
export async function openDataFolder(dir: string, { shared }: { shared: boolean }): Promise<() => void> {
  const release = shared ? () => {} : claimDataFolder(dir);
  await mkdir(dir, { recursive: true, mode: 0o700 });
  await removeStale(tempDirOf(dir), shared ? DAY_MS : Number.NEGATIVE_INFINITY);
  return release;
}
