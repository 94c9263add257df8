const OPEN = '<think>';
const CLOSE = '</think>';

/** Drops a leading `<think>` block from text that comes in pieces, however the pieces cut its tags. */
export class ThinkFilter {
  #phase: 'undecided' | 'thinking' | 'afterThought' | 'answering' = 'undecided';
  #held = '';

  /** The block was opened and never closed. */
  get isUnclosed(): boolean {
    return this.#phase === 'thinking';
  }

  /** The text that is now known to be part of the answer. */
  push(delta: string): string {
    if (this.#phase === 'answering') return delta;
    this.#held += delta;
    if (this.#phase === 'undecided') {
      const start = this.#held.trimStart();
      if (start.startsWith(OPEN)) this.#phase = 'thinking';
      else if (OPEN.startsWith(start)) return '';
    }
    if (this.#phase === 'thinking') {
      const end = this.#held.indexOf(CLOSE);
      this.#held = end < 0 ? this.#held.slice(-CLOSE.length) : this.#held.slice(end + CLOSE.length);
      if (end < 0) return '';
      this.#phase = 'afterThought';
    }
    if (this.#phase === 'afterThought') this.#held = this.#held.trimStart();
    if (this.#held) this.#phase = 'answering';
    return this.flush();
  }

  /** What was held back when the text ended. */
  flush(): string {
    const rest = this.isUnclosed ? '' : this.#held;
    this.#held = '';
    return rest;
  }
}
