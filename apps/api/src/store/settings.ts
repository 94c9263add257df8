import { eq } from 'drizzle-orm';
import type { ZodType } from 'zod';
import type { Store } from './store.ts';

/** One server-wide setting. Its schema gives the value that it has until it is set. */
export class Setting<T> {
  readonly #store: Store;
  readonly #key: string;
  readonly #schema: ZodType<T>;

  constructor(store: Store, key: string, schema: ZodType<T>) {
    this.#store = store;
    this.#key = key;
    this.#schema = schema;
  }

  async get(): Promise<T> {
    const { settings } = this.#store.tables;
    const [row] = await this.#store.db.select().from(settings).where(eq(settings.key, this.#key));
    return this.#schema.parse(row?.value);
  }

  /** Sets it unless some process already has, and gives the value that it then has. */
  async setOnce(value: T): Promise<T> {
    const { settings } = this.#store.tables;
    await this.#store.write((tx) => tx.insert(settings).values({ key: this.#key, value }).onConflictDoNothing());
    return this.get();
  }

  async set(value: T): Promise<void> {
    const { settings } = this.#store.tables;
    await this.#store.write((tx) =>
      tx
        .insert(settings)
        .values({ key: this.#key, value })
        .onConflictDoUpdate({ target: settings.key, set: { value } }),
    );
  }
}
