import { setTimeout as sleep } from 'node:timers/promises';
import { and, eq, lt, or } from 'drizzle-orm';
import { sha256 } from '../sha256.ts';
import type { Store } from '../store/store.ts';

/** A cancel can overtake its call, whose run is then still being stored. */
const WAITS_FOR_CALL_MS = [50, 200, 750, 2000];

/** After this long, a call was left behind by a server that died. */
const ABANDONED_MS = 7 * 86_400_000;

/**
 * The runs of one client's calls in progress. Before the protocol's 2026 revision a cancel is a request of its own,
 * which names the call by an id that only that client knows, and may reach any server.
 */
export class OpenCalls {
  readonly #store: Store;
  readonly #client: string[];

  constructor(store: Store, actor: string, session: string) {
    this.#store = store;
    this.#client = [actor, session];
  }

  async add(requestId: string | number, runId: string): Promise<void> {
    const { mcpCalls } = this.#store.tables;
    const call = { runId, createdAt: Date.now() };
    await this.#store.write((tx) =>
      tx
        .insert(mcpCalls)
        .values({ key: this.#keyOf(requestId), ...call })
        .onConflictDoUpdate({ target: mcpCalls.key, set: call }),
    );
  }

  async remove(requestId: string | number, runId: string): Promise<void> {
    const { mcpCalls } = this.#store.tables;
    const thisCall = and(eq(mcpCalls.key, this.#keyOf(requestId)), eq(mcpCalls.runId, runId));
    await this.#store.write((tx) =>
      tx.delete(mcpCalls).where(or(thisCall, lt(mcpCalls.createdAt, Date.now() - ABANDONED_MS))),
    );
  }

  async runOf(requestId: string | number): Promise<string | undefined> {
    const { mcpCalls } = this.#store.tables;
    for (const waitMs of [0, ...WAITS_FOR_CALL_MS]) {
      await sleep(waitMs);
      const [call] = await this.#store.db
        .select()
        .from(mcpCalls)
        .where(eq(mcpCalls.key, this.#keyOf(requestId)));
      if (call) return call.runId;
    }
    return undefined;
  }

  #keyOf(requestId: string | number): string {
    return sha256(JSON.stringify([...this.#client, requestId]));
  }
}
