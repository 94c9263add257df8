import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { causeOf } from '@weir/core';
import { z } from 'zod';
import { SetupError } from '../refusal.ts';
import { Setting } from '../store/settings.ts';
import type { Store } from '../store/store.ts';
import { syncFolder } from '../sync-to-disk.ts';
import { Secrets } from './secrets.ts';

export const keyFileOf = (dataDir: string): string => join(dataDir, 'encryption.key');

/** Whole and on disk before anything is sealed with it. */
async function createKeyFile(file: string): Promise<void> {
  const draft = `${file}.new`;
  await writeFile(draft, `${randomBytes(32).toString('base64url')}\n`, { mode: 0o600, flush: true });
  await rename(draft, file);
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

/** The database remembers a fingerprint of the first key that it was used with, and refuses every other. */
export async function openSecrets(store: Store, dataDir: string, keyFromEnvironment?: string): Promise<Secrets> {
  const file = keyFileOf(dataDir);
  const fingerprint = new Setting(store, 'encryptionKeyFingerprint', z.string().optional());
  const known = await fingerprint.get();
  const refusal = (fault: string): SetupError =>
    new SetupError(
      `${fault} Set WEIR_ENCRYPTION_KEY to the key that this database was first used with, ` +
        `or unset it and put that key in ${file}. Nothing was changed.`,
    );
  if (known && !keyFromEnvironment && !existsSync(file)) throw refusal('The encryption key is missing.');

  const secrets = new Secrets(keyFromEnvironment ?? (await keyFromFile(file)));
  const own = secrets.derive('fingerprint').toString('hex');
  if ((known ?? (await fingerprint.setOnce(own))) !== own) {
    throw refusal(`The encryption key in ${keyFromEnvironment ? 'WEIR_ENCRYPTION_KEY' : file} is the wrong one.`);
  }
  return secrets;
}
