import { NearDuplicates } from '@weir/core';
import { Mutex } from 'async-mutex';
import { and, asc, eq, gt } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import type { Store } from '../store/store.ts';

const CLAIMS_PER_READ = 1000;
const FORGET_AFTER_MS = 10 * 60_000;

export interface Claim {
  batchId: string;
  node: string;
  /** Who asks. Its own earlier texts do not count against it: after a crash it may well give the same one again. */
  owner: string;
  text: string;
  threshold: number;
}

/** This process's copy of one node's claims, as far as `seq`. */
interface Copy {
  index: NearDuplicates;
  seq: number;
  turns: Mutex;
}

/**
 * The near-duplicate check across a batch's rows. A node's accepted texts are a numbered list in the database. A text
 * is compared with all up to some number and then inserted under the next; if another process got that number first,
 * its text is read and the comparison made again. So of two alike, only one can ever get in.
 */
export class Claims {
  readonly #store: Store;
  readonly #copies = new LRUCache<string, Copy>({ ttl: FORGET_AFTER_MS, ttlAutopurge: true, updateAgeOnGet: true });

  constructor(store: Store) {
    this.#store = store;
  }

  /** Gives the accepted text that this one repeats, or else has it on disk as accepted. */
  claim({ threshold, ...claim }: Claim): Promise<string | undefined> {
    const { batchClaims } = this.#store.tables;
    const key = `${claim.batchId} ${claim.node}`;
    const copy = this.#copies.get(key) ?? { index: new NearDuplicates(threshold), seq: 0, turns: new Mutex() };
    this.#copies.set(key, copy);

    return copy.turns.runExclusive(async () => {
      for (;;) {
        await this.#catchUp(copy, claim);
        const twin = copy.index.find(claim.text, claim.owner);
        if (twin !== undefined) return twin;
        const next = { ...claim, seq: copy.seq + 1 };
        const won = await this.#store.write((tx) =>
          tx.insert(batchClaims).values(next).onConflictDoNothing().returning({ seq: batchClaims.seq }),
        );
        if (won.length > 0) return undefined;
      }
    });
  }

  async #catchUp(copy: Copy, { batchId, node }: Pick<Claim, 'batchId' | 'node'>): Promise<void> {
    const { db, tables } = this.#store;
    const { batchClaims: claims } = tables;
    for (let isBehind = true; isBehind; ) {
      const page = await db
        .select()
        .from(claims)
        .where(and(eq(claims.batchId, batchId), eq(claims.node, node), gt(claims.seq, copy.seq)))
        .orderBy(asc(claims.seq))
        .limit(CLAIMS_PER_READ);
      for (const { text, owner } of page) copy.index.add(text, owner);
      copy.seq = page.at(-1)?.seq ?? copy.seq;
      isBehind = page.length === CLAIMS_PER_READ;
      if (isBehind) await new Promise(setImmediate);
    }
  }
}
