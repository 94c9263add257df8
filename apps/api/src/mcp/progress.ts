import type { Progress } from '@modelcontextprotocol/server';
import type { RunEvent } from '@weir/core';

const NODE_ENDS = ['NODE_COMPLETED', 'NODE_SKIPPED', 'NODE_FAILED', 'NODE_CANCELED'];

/** Counts a run's ended nodes. The protocol wants each report to be higher, so those in between add a fraction. */
export class RunProgress {
  readonly #total: number;
  #ended = 0;
  #reportsSinceEnd = 0;
  #message = 'Queued';

  constructor(nodeCount: number) {
    this.#total = nodeCount;
  }

  /** Gives whether there is news, as opposed to more streamed text or another item. */
  take(events: RunEvent[]): boolean {
    const before = this.#message;
    for (const event of events) {
      if (!('node' in event) || event.item !== undefined || event.type === 'NODE_PROGRESS') continue;
      const happened = event.type.slice('NODE_'.length).toLowerCase().replace('_', ' ');
      this.#message = `${event.node}: ${event.type === 'NODE_WAITING' ? 'waiting for approval in Weir' : happened}`;
      if (NODE_ENDS.includes(event.type)) [this.#ended, this.#reportsSinceEnd] = [this.#ended + 1, 0];
    }
    return this.#message !== before;
  }

  /** Nothing, once the total has been reported. */
  next(): Progress | undefined {
    const reports = this.#reportsSinceEnd++;
    const progress = this.#ended + reports / (reports + 100);
    return progress > this.#total ? undefined : { progress, total: this.#total, message: this.#message };
  }
}
