import { createReadStream } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';

/** Both ends count. */
export interface ByteRange {
  start: number;
  end: number;
}

/** Where the bytes of artifacts are kept, by their SHA-256. */
export interface Blobs {
  /** Takes over a finished temporary file. The blob is durable, and whole, when this resolves. */
  put(sha256: string, tempFile: string): Promise<void>;
  read(sha256: string, range?: ByteRange): Promise<Readable>;
  /** A file on this machine with the blob's bytes. */
  localPath(sha256: string): Promise<string>;
  remove(sha256: string): Promise<void>;
}

async function sync(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}

export function folderBlobs(root: string): Blobs {
  const pathOf = (sha256: string): string => join(root, sha256.slice(0, 2), sha256);
  return {
    async put(sha256, tempFile) {
      const path = pathOf(sha256);
      const madeFolder = await mkdir(dirname(path), { recursive: true });
      await sync(tempFile, 'r+');
      await rename(tempFile, path);
      // A new name is durable only once its folder is. Windows cannot sync a folder, and has no need to.
      if (process.platform === 'win32') return;
      await sync(dirname(path), 'r');
      if (madeFolder) await sync(root, 'r');
    },
    read: async (sha256, range) => createReadStream(pathOf(sha256), range),
    localPath: async (sha256) => pathOf(sha256),
    remove: (sha256) => rm(pathOf(sha256), { force: true }),
  };
}
