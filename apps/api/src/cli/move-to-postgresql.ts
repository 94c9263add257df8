import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { localBlobs, openBlobs, tempDirOf } from '../artifacts/open-blobs.ts';
import { copyBlobs, copyRows } from '../cluster/move.ts';
import { readEnvironment } from '../environment.ts';
import { SetupError } from '../refusal.ts';
import { claimDataFolder } from '../store/data-folder.ts';
import { openStore, sqliteFile } from '../store/open-store.ts';
import { note, plural } from './terminal.ts';

export async function moveToPostgresql({ data }: { data: string }): Promise<void> {
  const env = readEnvironment();
  const dataDir = resolve(data);
  if (!env.WEIR_DATABASE_URL)
    throw new SetupError('Set WEIR_DATABASE_URL to the empty PostgreSQL database to move into.');
  if (!existsSync(sqliteFile(dataDir)))
    throw new SetupError(`There is no Weir database in ${dataDir}. Name its folder with --data.`);

  const release = claimDataFolder(dataDir);
  const from = await openStore(dataDir, undefined);
  const to = await openStore(dataDir, env.WEIR_DATABASE_URL);
  try {
    if (env.WEIR_S3_URL) {
      const files = await copyBlobs(from, localBlobs(dataDir), await openBlobs(dataDir, env), tempDirOf(dataDir));
      note(`Copied ${plural(files, 'file')} to the S3 store.`);
    }
    note(`Copied ${plural(await copyRows(from, to), 'row')} to PostgreSQL. The SQLite file is as it was.`);
    note('From now on start Weir with the same settings and data folder: it holds the encryption key.');
  } finally {
    await Promise.all([from.close(), to.close()]);
    release();
  }
}
