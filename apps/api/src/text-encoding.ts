import { isUtf8 } from 'node:buffer';
import { analyse } from 'chardet';
import iconv from 'iconv-lite';

/** Encodings that chardet tells apart by their common characters, which it does well once it has a few dozen. */
const EAST_ASIAN = ['GB18030', 'Big5', 'Shift_JIS', 'EUC-JP', 'EUC-KR'];
const SURE_CONFIDENCE = 50;
const CLEAR_LEAD = 10;
const TELLING_BYTES = 100;

/**
 * Whether bytes are Chinese in GBK, however few they are. They must all be valid there, and at least half of the
 * characters must be everyday ones: punctuation, or the 3,755 of GB 2312's first level. Accented Latin text fails this,
 * since its high bytes come alone, or pair up into rare characters, or stand inside a Latin word.
 */
function isGbk(bytes: Buffer): boolean {
  if (iconv.decode(bytes, 'gb18030').includes('\ufffd')) return false;
  const raw = bytes.toString('latin1');
  let balance = 0;
  for (const { 0: pair, index } of raw.matchAll(/[\x81-\xfe][\s\S]/g)) {
    const inLatinWord = /^[a-z]{2}$/i.test(`${raw[index - 1] ?? ''}${raw[index + 2] ?? ''}`);
    balance += /[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]/.test(pair) && !inLatinWord ? 1 : -1;
  }
  return balance >= 0;
}

/** UTF-16 shows in its byte order mark or, for Latin text, in every other byte being zero. */
export function utf16Of(head: Buffer): string | undefined {
  const start = head.toString('latin1', 0, 16);
  if (/^\xff\xfe(?!\0\0)|^([^\0]\0){4}/.test(start)) return 'utf16le';
  return /^\xfe\xff|^(\0[^\0]){4}/.test(start) ? 'utf16be' : undefined;
}

/** The encoding of a text that nothing labels, by its name in iconv-lite. The bytes must end with a whole character. */
export function encodingOf(bytes: Buffer): string {
  const known = utf16Of(bytes) ?? (isUtf8(bytes) ? 'utf8' : undefined);
  if (known) return known;
  const guesses = analyse(bytes).filter(({ name }) => iconv.encodingExists(name));
  const [best] = guesses;
  if (best && best.confidence >= SURE_CONFIDENCE && EAST_ASIAN.includes(best.name)) return best.name;
  if (isGbk(bytes)) return 'gb18030';
  // An accent here and there says little about which Latin code page it is, so the Western one has the benefit of doubt.
  const western = guesses.find(({ name }) => /1252|8859-1$/.test(name))?.confidence ?? 0;
  const isInDoubt = bytes.length < TELLING_BYTES || (best?.confidence ?? 0) < western + CLEAR_LEAD;
  if (isInDoubt && !/[\x80-\xff]{4}/.test(bytes.toString('latin1'))) return 'cp1252';
  return !best || best.name === 'UTF-8' ? 'utf8' : best.name;
}

export const decodeText = (bytes: Buffer): string => iconv.decode(bytes, encodingOf(bytes));
