import type { RunEvent } from '@weir/core';
import type { RunRecord } from './record.ts';

/** A commit that touched a run. */
export interface RunChange {
  record: RunRecord;
  /** What it added to the log. */
  events: RunEvent[];
  /** Another process made it, so its events are not given here, but are in the log. */
  elsewhere?: boolean;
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

  watchedRuns(): Iterable<string> {
    return this.#byRun.keys();
  }

  /** Tells a run's own listeners how it stands, in case word of another process's commit was lost. */
  remind(record: RunRecord): void {
    for (const listener of this.#byRun.get(record.id) ?? []) listener({ record, events: [], elsewhere: true });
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
