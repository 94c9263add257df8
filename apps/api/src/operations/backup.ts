import { constants, existsSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, readdir, rename, rm, rmdir } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import Database from 'better-sqlite3';
import { SetupError } from '../refusal.ts';
import { keyFileOf } from '../secrets/open-secrets.ts';
import { sqliteFile } from '../store/open-store.ts';
import { syncFile, syncFolder } from '../sync-to-disk.ts';
import { fileFault } from '../text-file.ts';

/** Gives whether it copied: the file may be there already, or the server may have just deleted it. */
async function copyNew(from: string, to: string): Promise<boolean> {
  await mkdir(dirname(to), { recursive: true });
  try {
    await copyFile(from, to, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
  } catch (error) {
    if (['EEXIST', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '')) return false;
    throw error;
  }
  await syncFile(to);
  await syncFolder(dirname(to));
  return true;
}

/** An artifact never changes, so one that has been copied is done with. */
async function copyNewArtifacts(dataDir: string, to: string): Promise<number> {
  const root = join(dataDir, 'artifacts');
  let copied = 0;
  for (const entry of existsSync(root) ? await readdir(root, { recursive: true, withFileTypes: true }) : []) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile() && (await copyNew(path, join(to, relative(dataDir, path))))) copied++;
  }
  return copied;
}

/** `vacuum into` reads one snapshot and holds up no writer. SQLite's backup API would start over at every commit. */
async function snapshot(from: string, to: string): Promise<void> {
  const database = new Database(from, { readonly: true });
  try {
    database.prepare('vacuum into ?').run(to);
  } finally {
    database.close();
  }
  await syncFile(to);
}

/** Makes a data folder that holds one moment of another, which may be in use. It appears whole or not at all. */
export async function backUpDataFolder(
  dataDir: string,
  destination: string,
): Promise<{ files: number; hasKey: boolean }> {
  if (!existsSync(sqliteFile(dataDir))) {
    throw new SetupError(`There is no Weir database in ${resolve(dataDir)}. Name the data folder with --data.`);
  }
  const target = resolve(destination);
  let partial: string | undefined;
  try {
    if (existsSync(target) && (await readdir(target)).length > 0) throw new Error('it is not empty. Name a new folder');
    await mkdir(dirname(target), { recursive: true });
    partial = await mkdtemp(`${target}.partial-`);

    // Before the snapshot, for the files that retention deletes just after it; afterwards, for those that came meanwhile.
    let files = await copyNewArtifacts(dataDir, partial);
    await snapshot(sqliteFile(dataDir), sqliteFile(partial));
    files += await copyNewArtifacts(dataDir, partial);
    const hasKey = await copyNew(keyFileOf(dataDir), keyFileOf(partial));

    await syncFolder(partial);
    if (existsSync(target)) await rmdir(target);
    await rename(partial, target);
    await syncFolder(dirname(target));
    return { files, hasKey };
  } catch (error) {
    if (partial) await rm(partial, { recursive: true, force: true });
    throw new SetupError(`The backup cannot be written to ${target}: ${fileFault(error)}.`);
  }
}
