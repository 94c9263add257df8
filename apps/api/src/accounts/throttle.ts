import { eq, lte, sql } from 'drizzle-orm';
import { Refusal } from '../refusal.ts';
import { sha256 } from '../sha256.ts';
import type { Store } from '../store/store.ts';

const WINDOW_MS = 15 * 60_000;
const MAX_FAILURES = { address: 50, email: 10 };

export type AttemptSource = { email: string; address?: string };

export class Throttled extends Refusal {
  readonly retryAfterSeconds: number;

  constructor(resetsAt: number) {
    const seconds = Math.max(1, Math.ceil((resetsAt - Date.now()) / 1000));
    super('TOO_MANY_REQUESTS', `Too many wrong passwords. Try again in ${Math.ceil(seconds / 60)} min.`);
    this.retryAfterSeconds = seconds;
  }
}

/** Limits the guessing of passwords. The counts are in the database, so they hold across processes and restarts. */
export class Throttle {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Runs a check of a password, unless its email or address has failed too often. A falsy result is a failure. */
  async attempt<T>(from: AttemptSource, check: () => Promise<T>): Promise<T> {
    const { signInAttempts: attempts } = this.#store.tables;
    const limits = (['address', 'email'] as const).flatMap((kind) =>
      from[kind] ? [{ source: sha256(`${kind} ${from[kind]}`), max: MAX_FAILURES[kind] }] : [],
    );
    // Counted beforehand, so that guesses sent all at once are limited too. A refusal rolls back, and costs no fsync.
    await this.#store.write(async (tx) => {
      await tx.delete(attempts).where(lte(attempts.resetsAt, Date.now()));
      for (const { source, max } of limits) {
        const [counted] = await tx
          .insert(attempts)
          .values({ source, count: 1, resetsAt: Date.now() + WINDOW_MS })
          .onConflictDoUpdate({ target: attempts.source, set: { count: sql`${attempts.count} + 1` } })
          .returning();
        if (counted && counted.count > max) throw new Throttled(counted.resetsAt);
      }
    });
    const result = await check();
    if (result) {
      await this.#store.write(async (tx) => {
        // In the order of the counting, so that two sign-ins cannot deadlock on PostgreSQL.
        for (const { source } of limits) {
          await tx
            .update(attempts)
            .set({ count: sql`${attempts.count} - 1` })
            .where(eq(attempts.source, source));
        }
      });
    }
    return result;
  }

  /** For a person who has proved who they are by a link. */
  async pardon(email: string): Promise<void> {
    const { signInAttempts: attempts } = this.#store.tables;
    await this.#store.write((tx) => tx.delete(attempts).where(eq(attempts.source, sha256(`email ${email}`))));
  }
}
