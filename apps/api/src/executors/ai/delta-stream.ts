import { StreamRedactor } from '../../providers/redact.ts';
import { ThinkFilter } from './think.ts';

/** Tokens that come faster than a screen can show them share an event. */
const MIN_GAP_MS = 16;

/** Turns a provider's tokens into the deltas of a run's log: no thoughts, no secrets, and no more events than needed. */
export class DeltaStream {
  readonly #think = new ThinkFilter();
  readonly #redactor: StreamRedactor;
  readonly #emit: (delta: string) => void;
  #pending = '';
  #gap: NodeJS.Timeout | undefined;

  constructor(secrets: string[], emit: (delta: string) => void) {
    this.#redactor = new StreamRedactor(secrets);
    this.#emit = emit;
  }

  push(token: string): void {
    this.#pending += this.#redactor.push(this.#think.push(token));
    if (!this.#gap) this.#send();
  }

  /** What is held back is sent only if the stream was whole: half of a secret is still a leak. */
  close(whole: boolean): void {
    if (whole) this.#pending += this.#redactor.push(this.#think.flush()) + this.#redactor.flush();
    clearTimeout(this.#gap);
    if (this.#pending) this.#emit(this.#pending);
  }

  #send(): void {
    this.#gap = undefined;
    if (!this.#pending) return;
    this.#emit(this.#pending);
    this.#pending = '';
    this.#gap = setTimeout(() => this.#send(), MIN_GAP_MS);
  }
}
