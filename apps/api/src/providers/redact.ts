const MASK = '[redacted]';

/** Shorter keys are the dummies that local servers take (`ollama`, `EMPTY`). Masking them would mangle plain words. */
const MIN_SECRET_LENGTH = 7;

/** Inside longer base64 a secret has three spellings, by its offset. Characters shared with neighbours are dropped. */
function base64Forms(secret: string): string[] {
  const bytes = Buffer.from(secret);
  return [0, 1, 2].flatMap((offset) => {
    const shifted = Buffer.concat([Buffer.alloc(offset), bytes]);
    const own = [Math.ceil((offset * 4) / 3), Math.floor((shifted.length * 4) / 3)];
    return [shifted.toString('base64').slice(...own), shifted.toString('base64url').slice(...own)];
  });
}

/** The ways in which the secrets may be written, longest first. */
function formsOf(secrets: readonly string[]): string[] {
  const forms = secrets
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
    .flatMap((secret) => {
      const escaped = JSON.stringify(secret).slice(1, -1);
      return [secret, escaped, escaped.replaceAll('/', '\\/'), encodeURIComponent(secret), ...base64Forms(secret)];
    });
  return [...new Set(forms)].sort((a, b) => b.length - a.length);
}

const patternOf = (forms: string[]): RegExp =>
  new RegExp(forms.map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|') || '(?!)', 'g');

export type Redact = (text: string) => string;

/** For masking the same secrets in many texts. */
export function redactor(secrets: readonly string[]): Redact {
  const pattern = patternOf(formsOf(secrets));
  return (text) => text.replace(pattern, MASK);
}

/** Masks each secret, also where it is JSON-escaped, URL-encoded or in base64. */
export const redact = (text: string, secrets: readonly string[]): string => redactor(secrets)(text);

/** Masks secrets in text that comes in pieces, by holding back an ending that could grow into one. */
export class StreamRedactor {
  readonly #forms: string[];
  readonly #pattern: RegExp;
  #held = '';

  constructor(secrets: readonly string[]) {
    this.#forms = formsOf(secrets);
    this.#pattern = patternOf(this.#forms);
  }

  /** The text that is now safe to show, which may be none. */
  push(delta: string): string {
    const text = this.#held + delta;
    let safeEnd = this.#unfinishedSecretAt(text, 0);
    for (const match of text.matchAll(this.#pattern)) {
      const end = match.index + match[0].length;
      if (match.index < safeEnd && safeEnd < end) safeEnd = this.#unfinishedSecretAt(text, end);
    }
    this.#held = text.slice(safeEnd);
    return text.slice(0, safeEnd).replace(this.#pattern, MASK);
  }

  /** What was still held back when the text ended. */
  flush(): string {
    const rest = this.#held.replace(this.#pattern, MASK);
    this.#held = '';
    return rest;
  }

  #unfinishedSecretAt(text: string, from: number): number {
    const longest = this.#forms[0]?.length ?? 0;
    for (let start = Math.max(from, text.length - longest); start < text.length; start++) {
      const ending = text.slice(start);
      if (this.#forms.some((form) => form.length > ending.length && form.startsWith(ending))) return start;
    }
    return text.length;
  }
}
