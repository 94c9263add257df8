import { setTimeout as sleep } from 'node:timers/promises';
import { and, eq, gt, inArray, lt } from 'drizzle-orm';
import type { Store } from '../store/store.ts';
import type { Blobs } from './blobs.ts';

/** A removal that has taken longer than this died with its process. */
const ABANDONED_AFTER_MS = 60_000;
const POLL_MS = 20;
const BLOBS_AT_ONCE = 50;

/**
 * Removes blobs that have lost their last artifact, while any process may be storing the same bytes again. Each side
 * first commits its own row and then looks for the other's, so at least one of them gives way: a removal that finds an
 * artifact keeps the blob, and a save that finds a removal waits for it before it writes the blob.
 */
export class BlobRemovals {
  readonly #store: Store;
  readonly #blobs: Blobs;

  constructor(store: Store, blobs: Blobs) {
    this.#store = store;
    this.#blobs = blobs;
  }

  /** For a save, between committing its artifact and writing its blob. */
  async settled(sha256: string): Promise<void> {
    const { db, tables } = this.#store;
    const { blobRemovals } = tables;
    const underWay = (): Promise<unknown[]> =>
      db
        .select()
        .from(blobRemovals)
        .where(and(eq(blobRemovals.sha256, sha256), gt(blobRemovals.begunAt, Date.now() - ABANDONED_AFTER_MS)));
    while ((await underWay()).length > 0) await sleep(POLL_MS);
  }

  async carryOut(): Promise<void> {
    const { db, tables } = this.#store;
    const { artifacts, blobRemovals } = tables;
    for (let hashes = await this.#begin(); hashes.length > 0; hashes = await this.#begin()) {
      const shared = await db
        .select({ sha256: artifacts.sha256 })
        .from(artifacts)
        .where(inArray(artifacts.sha256, hashes));
      const kept = new Set(shared.map(({ sha256 }) => sha256));
      await Promise.all(hashes.filter((sha256) => !kept.has(sha256)).map((sha256) => this.#blobs.remove(sha256)));
      await this.#store.write((tx) => tx.delete(blobRemovals).where(inArray(blobRemovals.sha256, hashes)));
    }
  }

  async #begin(): Promise<string[]> {
    const { db, tables } = this.#store;
    const { blobRemovals } = tables;
    const { sha256, begunAt } = blobRemovals;
    const due = lt(begunAt, Date.now() - ABANDONED_AFTER_MS);
    const some = db.select({ sha256 }).from(blobRemovals).where(due).limit(BLOBS_AT_ONCE);
    const begun = await this.#store.write((tx) =>
      tx
        .update(blobRemovals)
        .set({ begunAt: Date.now() })
        .where(and(due, inArray(sha256, some)))
        .returning({ sha256 }),
    );
    return begun.map((row) => row.sha256);
  }
}
