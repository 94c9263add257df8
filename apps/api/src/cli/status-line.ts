import truncate from 'cli-truncate';
import { note, oneLine } from './terminal.ts';

const REDRAW_MS = 100;
const ERASE_LINE = '\r\x1b[K';

/** A line that keeps itself current below the progress on stderr. It is drawn only at a terminal. */
export class StatusLine {
  readonly #text: () => string;
  #timer: NodeJS.Timeout | undefined;
  #held: string[] | undefined;

  constructor(text: () => string) {
    this.#text = text;
  }

  show(): void {
    if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
    this.#timer ??= setInterval(() => this.#draw(), REDRAW_MS);
  }

  hide(): void {
    this.#erase();
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  /** Writes a line that stays, above this one. */
  note(text: string): void {
    this.#erase();
    if (this.#held) this.#held.push(text);
    else note(text);
  }

  /** Leaves the terminal to a question, and holds all lines back until the returned function is called. */
  pause(): () => void {
    const held: string[] = [];
    this.#held = held;
    this.hide();
    return () => {
      this.#held = undefined;
      for (const text of held) note(text);
      this.show();
    };
  }

  #erase(): void {
    if (this.#timer) process.stderr.write(ERASE_LINE);
  }

  #draw(): void {
    // A line that wraps could not be erased.
    process.stderr.write(ERASE_LINE + truncate(oneLine(this.#text()), (process.stderr.columns || 80) - 1));
  }
}
