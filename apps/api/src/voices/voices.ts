import type { VoiceValue } from '@weir/core';
import { desc, eq, type SQL } from 'drizzle-orm';
import { searchable } from '../store/schema/columns.ts';
import type { Store } from '../store/store.ts';

/** The voices that runs have created, kept so that later runs can take them as inputs. */
export class Voices {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  async keep(voice: Required<VoiceValue>): Promise<void> {
    const row = { ...voice, name: searchable(voice.name), createdAt: Date.now() };
    await this.#store.write((tx) => tx.insert(this.#store.tables.voices).values(row).onConflictDoNothing());
  }

  /** Newest first. */
  list(where?: SQL): Promise<Required<VoiceValue>[]> {
    const { voices } = this.#store.tables;
    const { id, connection, model, name } = voices;
    return this.#store.db
      .select({ id, connection, model, name })
      .from(voices)
      .where(where)
      .orderBy(desc(voices.createdAt));
  }

  async find(id: string): Promise<VoiceValue | undefined> {
    return (await this.list(eq(this.#store.tables.voices.id, searchable(id))))[0];
  }
}
