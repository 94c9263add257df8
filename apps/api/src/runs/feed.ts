import type { RunEvent } from '@weir/core';
import type { RunRecord } from './record.ts';

/** A commit that touched a run. */
export interface RunChange {
  record: RunRecord;
  /** What it added to the log. */
  events: RunEvent[];
}

type Listener = (change: RunChange) => void;

/** Tells of commits once they are on disk. It keeps nothing: whoever missed one reads the log. */
export class Feed {
  readonly #byRun = new Map<string, Set<Listener>>();
  readonly #toAll = new Set<Listener>();

  publish(change: RunChange): void {
    for (const listener of this.#byRun.get(change.record.id) ?? []) listener(change);
    for (const listener of this.#toAll) listener(change);
  }

  /** Gives the function that stops the listening. */
  onRun(id: string, listener: Listener): () => void {
    const listeners = this.#byRun.get(id) ?? new Set();
    this.#byRun.set(id, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.#byRun.delete(id);
    };
  }

  onAnyRun(listener: Listener): () => void {
    this.#toAll.add(listener);
    return () => this.#toAll.delete(listener);
  }
}
