import { causeOf } from '@weir/core';
import { desc, eq } from 'drizzle-orm';
import { v7 as uuid } from 'uuid';
import { log } from '../log.ts';
import { notFound, Refusal } from '../refusal.ts';
import { sha256 } from '../sha256.ts';
import type { Store, Tables } from '../store/store.ts';
import type { Actor, Role } from './actor.ts';
import { newToken } from './tokens.ts';

const LAST_USE_PRECISION_MS = 60_000;

export type ApiKey = Omit<Tables['apiKeys']['$inferSelect'], 'sha256'>;

export class ApiKeys {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  async list(): Promise<ApiKey[]> {
    const { apiKeys } = this.#store.tables;
    const rows = await this.#store.db.select().from(apiKeys).orderBy(desc(apiKeys.id));
    return rows.map(({ sha256: _, ...key }) => key);
  }

  /** The only time that the key itself is known. */
  async create(name: string, role: Role, createdBy: string): Promise<{ id: string; key: string }> {
    const { apiKeys } = this.#store.tables;
    const key = `weir_${newToken()}`;
    const row = {
      id: uuid(),
      name,
      role,
      sha256: sha256(key),
      ending: key.slice(-4),
      createdBy,
      createdAt: Date.now(),
    };
    const [created] = await this.#store.write((tx) => tx.insert(apiKeys).values(row).onConflictDoNothing().returning());
    if (!created) throw new Refusal('CONFLICT', `There is already a key named "${name}". Choose another name.`);
    return { id: row.id, key };
  }

  async revoke(id: string): Promise<{ name: string }> {
    const { apiKeys } = this.#store.tables;
    const [revoked] = await this.#store.write((tx) =>
      tx.delete(apiKeys).where(eq(apiKeys.id, id)).returning({ name: apiKeys.name }),
    );
    if (!revoked) throw notFound('API key', id);
    return revoked;
  }

  async identify(keySha256: string): Promise<Actor | undefined> {
    const { apiKeys } = this.#store.tables;
    const [key] = await this.#store.db.select().from(apiKeys).where(eq(apiKeys.sha256, keySha256));
    if (!key) return undefined;
    const now = Date.now();
    if (now - (key.lastUsedAt ?? 0) > LAST_USE_PRECISION_MS) {
      // The request does not wait for this.
      this.#store
        .write((tx) => tx.update(apiKeys).set({ lastUsedAt: now }).where(eq(apiKeys.id, key.id)))
        .catch((error) => log.warn(`An API key's use was not recorded: ${causeOf(error)}`));
    }
    return { name: `${key.name} (API key)`, role: key.role };
  }
}
