import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Db, Store } from './store.ts';

interface Entry {
  work(tx: Db): Promise<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Lets all writes that are waiting share one transaction, and so one fsync. */
export class GroupCommit {
  readonly #store: Store;
  #waiting: Entry[] = [];
  #committing = false;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Resolves once the work is on disk. Work may be run again after a rollback, so it changes only the database. */
  write<T>(work: (tx: Db) => Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      this.#waiting.push({ work, resolve, reject });
      if (!this.#committing) void this.#commitAll();
    });
  }

  async #commitAll(): Promise<void> {
    this.#committing = true;
    while (this.#waiting.length > 0) {
      // Whatever else arrives in this turn of the event loop joins the group.
      await nextTurn();
      const group = this.#waiting;
      this.#waiting = [];
      await this.#commit(group);
    }
    this.#committing = false;
  }

  async #commit(group: Entry[]): Promise<void> {
    try {
      const results = await this.#store.write(async (tx) => {
        const done: unknown[] = [];
        for (const { work } of group) done.push(await work(tx));
        return done;
      });
      for (const [index, { resolve }] of group.entries()) resolve(results[index]);
    } catch (error) {
      if (group.length === 1) return group[0]?.reject(error);
      // One bad write must not take the others with it.
      for (const entry of group) await this.#commit([entry]);
    }
  }
}
