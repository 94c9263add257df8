import { createReadStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { syncFile, syncFolder } from '../sync-to-disk.ts';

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

export function folderBlobs(root: string): Blobs {
  const pathOf = (sha256: string): string => join(root, sha256.slice(0, 2), sha256);
  return {
    async put(sha256, tempFile) {
      const path = pathOf(sha256);
      const madeFolder = await mkdir(dirname(path), { recursive: true });
      await syncFile(tempFile);
      await rename(tempFile, path);
      await syncFolder(dirname(path));
      if (madeFolder) await syncFolder(root);
    },
    read: async (sha256, range) => createReadStream(pathOf(sha256), range),
    localPath: async (sha256) => pathOf(sha256),
    remove: (sha256) => rm(pathOf(sha256), { force: true }),
  };
}
