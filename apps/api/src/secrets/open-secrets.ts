import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { causeOf } from '@weir/core';
import { isNotNull } from 'drizzle-orm';
import { z } from 'zod';
import { destinationOf } from '../connections/saved-connection.ts';
import { log } from '../log.ts';
import { SetupError } from '../refusal.ts';
import { Setting } from '../store/settings.ts';
import type { Store } from '../store/store.ts';
import { syncFolder } from '../sync-to-disk.ts';
import { Secrets } from './secrets.ts';

export const keyFileOf = (dataDir: string): string => join(dataDir, 'encryption.key');

/** Whole and on disk before anything is sealed with it. Of processes that start together, the first one's key stands. */
async function createKeyFile(file: string): Promise<void> {
  const draft = `${file}.${randomBytes(8).toString('hex')}`;
  await writeFile(draft, `${randomBytes(32).toString('base64url')}\n`, { mode: 0o600, flush: true });
  // A link never replaces a file. Where the file system has no links, one process has the folder to itself.
  await link(draft, file).catch(({ code }) => (code === 'EEXIST' ? undefined : rename(draft, file)));
  await rm(draft, { force: true });
  await syncFolder(dirname(file));
}

async function keyFromFile(file: string): Promise<string> {
  try {
    if (!existsSync(file)) await createKeyFile(file);
    return (await readFile(file, 'utf8')).trim();
  } catch (error) {
    throw new SetupError(`The encryption key ${file} cannot be used: ${causeOf(error)}.`);
  }
}

/** One of the things that are sealed in the database, as a test of whether a key opens it. Nothing if none is. */
async function sealedSample({ db, tables }: Store): Promise<((secrets: Secrets) => unknown) | undefined> {
  const { connections, triggers } = tables;
  const [connection] = await db.select().from(connections).where(isNotNull(connections.sealedKey)).limit(1);
  if (connection) return (secrets) => secrets.open(connection.sealedKey ?? '', destinationOf(connection));
  const [trigger] = await db.select().from(triggers).where(isNotNull(triggers.secret)).limit(1);
  return trigger && ((secrets) => secrets.open(trigger.secret ?? '', trigger.id));
}

async function opensWhatIsSealed(store: Store, secrets: Secrets): Promise<boolean> {
  const open = await sealedSample(store);
  try {
    open?.(secrets);
    return true;
  } catch {
    return false;
  }
}

/**
 * The database remembers the fingerprint of its key, and refuses every other. Only while nothing is sealed in it may a
 * new data folder bring a key of its own, since nothing is lost by that. The first key to seal something then stands.
 */
export async function openSecrets(store: Store, dataDir: string, keyFromEnvironment?: string): Promise<Secrets> {
  const file = keyFileOf(dataDir);
  const fingerprints = new Setting(store, 'encryptionKeyFingerprints', z.array(z.string()).default([]));
  const refusal = (fault: string): SetupError =>
    new SetupError(
      `${fault} Set WEIR_ENCRYPTION_KEY to the key that this database was first used with, ` +
        `or unset it and put that key in ${file}. Nothing was changed.`,
    );
  const isNew = !keyFromEnvironment && !existsSync(file);
  if (isNew && (await sealedSample(store))) throw refusal('The encryption key is missing.');

  const secrets = new Secrets(keyFromEnvironment ?? (await keyFromFile(file)));
  const own = secrets.derive('fingerprint').toString('hex');
  const stored = await fingerprints.get();
  const known = stored.length > 0 ? stored : await fingerprints.setOnce([own]);
  if (known.includes(own) && (known.length === 1 || (await opensWhatIsSealed(store, secrets)))) return secrets;
  if (!isNew)
    throw refusal(`The encryption key in ${keyFromEnvironment ? 'WEIR_ENCRYPTION_KEY' : file} is the wrong one.`);
  log.warn('This database was first used with another key. Processes that share it need the same WEIR_ENCRYPTION_KEY.');
  await fingerprints.set([...known, own]);
  return secrets;
}
