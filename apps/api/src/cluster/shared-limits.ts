import { setTimeout as sleep } from 'node:timers/promises';
import { Mutex } from 'async-mutex';
import { and, count, eq, lte, min, sql } from 'drizzle-orm';
import type { SharedLimits, SlotLimits } from '../connections/slots.ts';
import type { Store } from '../store/store.ts';
import type { Session } from './session.ts';

const MINUTE_MS = 60_000;
const POLL_MS = 25;
const RETRY_MS = 500;
/** How long this process makes way after another has said that it is waiting. */
const COURTESY_MS = 200;

/** Takes the first free one of a connection's locks. A session may take a lock twice, so its own are left out. */
const TAKE_SLOT = `select slot from generate_series(1, $2::int) slot
  where case when slot = any($3::int[]) then false else pg_try_advisory_lock(hashtext($1), slot) end limit 1`;

class Line {
  readonly turns = new Mutex();
  held = new Set<number>();
  wantedElsewhereAt = 0;
}

/**
 * Holds a connection's limits over all processes. Each call in flight is an advisory lock, which PostgreSQL frees when
 * its process dies, and the calls of the last minute are rows.
 */
export class PostgresLimits implements SharedLimits {
  readonly #store: Store;
  readonly #session: Session;
  readonly #lines = new Map<string, Line>();

  constructor(store: Store, session: Session) {
    this.#store = store;
    this.#session = session;
    session.on('slotWanted', (names) => {
      for (const name of names) this.#lineOf(name).wantedElsewhereAt = Date.now();
    });
    session.on('lost', () => {
      for (const line of this.#lines.values()) line.held = new Set();
    });
  }

  acquire(connection: string, limits: SlotLimits, signal: AbortSignal): Promise<() => void> {
    const line = this.#lineOf(connection);
    return line.turns.runExclusive(async () => {
      if (Date.now() - line.wantedElsewhereAt < COURTESY_MS) await sleep(Math.random() * 2 * POLL_MS);
      for (;;) {
        signal.throwIfAborted();
        // While the database is away nothing could be logged either, so the call just waits.
        const taken = await this.#tryToTake(connection, line, limits).catch(() => RETRY_MS);
        if (typeof taken === 'function') return taken;
        await sleep(taken, undefined, { signal });
      }
    });
  }

  /** Gives the function that frees the slot, or else how long to wait. */
  async #tryToTake(
    connection: string,
    line: Line,
    { maxConcurrent, requestsPerMinute }: SlotLimits,
  ): Promise<(() => void) | number> {
    const [taken] = await this.#session.query<{ slot: number }>(TAKE_SLOT, [connection, maxConcurrent, [...line.held]]);
    if (!taken) {
      await this.#session.cue('slotWanted', [connection]);
      return POLL_MS;
    }
    line.held.add(taken.slot);
    const { held } = line;
    const free = (): void => {
      // The locks of a session that was lost are free already, and their numbers may be in use again.
      if (held !== line.held || !held.delete(taken.slot)) return;
      this.#session.query('select pg_advisory_unlock(hashtext($1), $2)', [connection, taken.slot]).catch(() => {});
    };
    const waitMs = requestsPerMinute ? await this.#countCall(connection, requestsPerMinute).catch(() => RETRY_MS) : 0;
    if (waitMs === 0) return free;
    free();
    return waitMs;
  }

  /** Counts a call and gives 0, or gives the time until the rate allows one. */
  #countCall(connection: string, perMinute: number): Promise<number> {
    const { recentCalls } = this.#store.tables;
    const ofConnection = eq(recentCalls.connection, connection);
    return this.#store.write(async (tx) => {
      await tx.execute(sql`select pg_advisory_xact_lock(hashtext(${connection}), 0)`);
      const now = Date.now();
      await tx.delete(recentCalls).where(and(ofConnection, lte(recentCalls.at, now - MINUTE_MS)));
      const [recent] = await tx
        .select({ calls: count(), oldest: min(recentCalls.at) })
        .from(recentCalls)
        .where(ofConnection);
      if (recent?.oldest && recent.calls >= perMinute) return Math.max(1, recent.oldest + MINUTE_MS - now);
      await tx.insert(recentCalls).values({ connection, at: now });
      return 0;
    });
  }

  #lineOf(connection: string): Line {
    const line = this.#lines.get(connection) ?? new Line();
    this.#lines.set(connection, line);
    return line;
  }
}
