import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type FileValue, LIMITS } from '@weir/core';
import { eq } from 'drizzle-orm';
import { Failure, rejection } from '../failure.ts';
import type { InputFile } from '../providers/capabilities.ts';
import { Refusal } from '../refusal.ts';
import { sha256 } from '../sha256.ts';
import { searchable } from '../store/schema/columns.ts';
import type { Store } from '../store/store.ts';
import { BlobRemovals } from './blob-removals.ts';
import type { Blobs } from './blobs.ts';
import { type Medium, mediaTypeOf } from './media-type.ts';

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

interface SaveOptions {
  name?: string;
  /** The type that the sender claims. */
  mime?: string;
  /** Anything else is rejected, and not kept. */
  promised?: Medium;
}

export const fileTooLarge = (): Refusal => new Refusal('PAYLOAD_TOO_LARGE', 'The file is larger than the limit, 2 GB.');

/** Files, addressed by their content. They travel through workflows as references and are never held in memory. */
export class Artifacts {
  readonly blobs: Blobs;
  readonly removals: BlobRemovals;
  readonly #store: Store;
  readonly #tempDir: string;

  constructor(store: Store, blobs: Blobs, tempDir: string) {
    this.#store = store;
    this.blobs = blobs;
    this.removals = new BlobRemovals(store, blobs);
    this.#tempDir = tempDir;
  }

  /** The same bytes under the same name give the same value, so work on a file that is sent again can be reused. */
  async save(bytes: Bytes, { name, mime, promised }: SaveOptions): Promise<FileValue> {
    await mkdir(this.#tempDir, { recursive: true });
    const temp = join(this.#tempDir, randomUUID());
    try {
      const content = await receive(bytes, temp);
      const found = await mediaTypeOf(temp, promised ? `${promised}/unknown` : mime);
      if (promised && !found.startsWith(`${promised}/`)) {
        throw rejection(`The reply is not ${promised} data: it is ${content.size} bytes of ${found}.`);
      }
      const described = { mime: found, ...content, ...(name && { name: searchable(name) }) };
      const file = { id: sha256(JSON.stringify(described)).slice(0, 32), ...described };
      const { artifacts } = this.#store.tables;
      const stamp = { createdAt: Date.now() };
      await this.#store.write((tx) =>
        tx
          .insert(artifacts)
          .values({ ...file, ...stamp })
          .onConflictDoUpdate({ target: artifacts.id, set: stamp }),
      );
      await this.removals.settled(content.sha256);
      await this.blobs.put(content.sha256, temp);
      return file;
    } finally {
      await rm(temp, { force: true });
    }
  }

  /** With `toUse`, a file that is about to be swept is either saved from that or not found. */
  async find(id: string, { toUse = false } = {}): Promise<FileValue | undefined> {
    const { artifacts } = this.#store.tables;
    const named = eq(artifacts.id, searchable(id));
    let [row] = await this.#store.db.select().from(artifacts).where(named);
    if (toUse && row && row.usedUntil !== null) {
      [row] = await this.#store.write((tx) => tx.update(artifacts).set({ usedUntil: null }).where(named).returning());
    }
    return row && { id, mime: row.mime, size: row.size, sha256: row.sha256, ...(row.name && { name: row.name }) };
  }

  /** Goes by the id alone, since a script can make up the rest of a file value. */
  async local({ id }: FileValue): Promise<InputFile> {
    const file = await this.find(id);
    if (!file) throw new Failure('FILE_MISSING', `The file "${id}" is not in the store. Upload it again.`);
    return { ...file, path: await this.blobs.localPath(file.sha256) };
  }
}

async function receive(bytes: Bytes, path: string): Promise<{ size: number; sha256: string }> {
  const hash = createHash('sha256');
  let size = 0;
  async function* measured(): AsyncIterable<Uint8Array> {
    for await (const chunk of bytes) {
      size += chunk.length;
      if (size > LIMITS.fileBytes) throw fileTooLarge();
      hash.update(chunk);
      yield chunk;
    }
  }
  await pipeline(measured, createWriteStream(path));
  return { size, sha256: hash.digest('hex') };
}
