import { isUtf8 } from 'node:buffer';
import type { Redact } from './redact.ts';

const MAX_CHARACTERS = 128_000;
const LONG_BASE64 = /(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{1024}[A-Za-z0-9+/]*/g;

/** Text as a job keeps it. Secrets go first, so that no cut can leave half of one behind. */
export function describeText(text: string, redact: Redact): string {
  const short = redact(text).replace(LONG_BASE64, (run) => `[${run.length} characters of base64]`);
  if (short.length <= MAX_CHARACTERS) return short;
  const half = MAX_CHARACTERS / 2;
  return `${short.slice(0, half)}\n[${short.length - MAX_CHARACTERS} characters left out]\n${short.slice(-half)}`;
}

export const describeFile = (size: number, mime: string | undefined): string =>
  `[${size} bytes${mime ? ` of ${mime}` : ''}]`;

/** For bytes that should be media: if they are text instead, such as an error page, that is worth keeping. */
export const describeMedia = (bytes: Buffer, mime: string | undefined, redact: Redact): string =>
  isUtf8(bytes) && !bytes.includes(0) ? describeText(bytes.toString(), redact) : describeFile(bytes.length, mime);
