const MAX_CHARACTERS = 400;

/** Providers nest their words under `error`, `detail` or `message`. Validation errors are lists of `loc` and `msg`. */
function wordsIn(value: unknown): string | undefined {
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return value.map(wordsIn).filter(Boolean).join('; ') || undefined;
  if (typeof value !== 'object' || value === null) return undefined;
  const { error, detail, message, msg, loc } = value as Record<string, unknown>;
  if (typeof msg === 'string') return Array.isArray(loc) ? `${loc.at(-1)}: ${msg}` : msg;
  return wordsIn(message) ?? wordsIn(error) ?? wordsIn(detail);
}

function wordsOf(body: string): string {
  if (body.startsWith('<')) {
    const title = body.slice(0, 20_000).match(/<(?:title|h1)[^<>]*>([^<]+)/i)?.[1];
    return title ? `a web page titled "${title.trim()}"` : 'a web page';
  }
  try {
    return wordsIn(JSON.parse(body)) ?? body;
  } catch {
    return body;
  }
}

/** What an error reply says, in one short line. */
export function summarise(body: string): string {
  const words = wordsOf(body.trim());
  const line = words.slice(0, MAX_CHARACTERS).replace(/[\s\p{Cc}]+/gu, ' ');
  return words.length > MAX_CHARACTERS ? `${line}…` : line;
}
