/** Splits long text at the most natural places. Lengths are in UTF-16 units, which no provider counts more of. */

/** A piece may end after any of these. The best kind of place comes first. */
const PARAGRAPH = /\n[^\S\n]*\n\s*/g;
const SENTENCE = /[.!?…؟।]["'”’»)\]]*\s+|[。！？]+[”’」』）]*\s*/g;
const LINE = /\n\s*/g;
const CLAUSE = /[,;:]\s+|[，、；：]\s*/g;
const WORD = /\s+/g;

const graphemes = new Intl.Segmenter(undefined, { granularity: 'grapheme' });

/** The last place at or before `index` where no character, accent or emoji is cut in two; at least 1 character in. */
function characterBoundary(text: string, index: number): number {
  // The start of the cluster at `index`. Only a cluster longer than the limit is cut, and then between code points.
  const start = graphemes.segment(text.slice(0, index + 2)).containing(index)?.index ?? index;
  if (start > 0) return start;
  const splitsPair = (text.codePointAt(index - 1) ?? 0) > 0xffff;
  return splitsPair ? (index > 1 ? index - 1 : 2) : index;
}

const endsOf = (text: string, place: RegExp): number[] =>
  Array.from(text.matchAll(place), (match) => match.index + match[0].length);

/** Where the piece that begins at `start` ends: at the best kind of place that leaves it `least` long. */
function pieceEnd(text: string, start: number, limit: number, least: number, places: RegExp[]): number {
  if (text.length - start <= limit) return text.length;
  const ahead = text.slice(start, start + limit + 2);
  for (const place of places) {
    // The white space after a sentence may lie just past the limit. It is trimmed away anyway.
    const end = endsOf(ahead, place).findLast((at) => ahead.slice(0, at).trimEnd().length <= limit);
    if (end !== undefined && end >= least) return start + end;
  }
  return start + characterBoundary(ahead, limit);
}

/** Pieces of at most `limit` characters that end at sentences where they can. Only white space is dropped. */
export function splitSpeech(text: string, limit: number): string[] {
  if (text.length <= limit) return text.trim() ? [text] : [];
  const places = [new RegExp(`${PARAGRAPH.source}|${SENTENCE.source}`, 'g'), LINE, CLAUSE, WORD];
  const pieces: string[] = [];
  for (let start = 0; start < text.length; ) {
    const end = pieceEnd(text, start, limit, 1, places);
    pieces.push(text.slice(start, end).trim());
    start = end;
  }
  return pieces.filter(Boolean);
}

/** Where the next chunk begins: up to `overlap` before `end`, at a sentence or a word if one starts there. */
function overlapStart(text: string, start: number, end: number, overlap: number): number {
  const from = Math.max(start + 1, end - overlap);
  const tail = text.slice(from - 1, end).trimEnd();
  const natural = endsOf(tail, SENTENCE).find((at) => at < tail.length) ?? endsOf(tail, WORD)[0];
  if (natural !== undefined) return from - 1 + natural;
  // Inside a word is no place to begin, unless the script has no spaces.
  if (/\s/.test(text.slice(start, end).trim()) && /^[\p{Script=Latin}\d]/u.test(tail)) return end;
  return (text.codePointAt(from - 1) ?? 0) > 0xffff ? from + 1 : from;
}

/** Chunks of at most `size` characters for embedding. Each repeats up to `overlap` characters of the one before. */
export function chunkText(text: string, size: number, overlap = 0): string[] {
  if (overlap >= size) throw new RangeError(`An overlap of ${overlap} needs chunks larger than ${size}.`);
  if (text.length <= size) return text.trim() ? [text] : [];
  // Ending past the overlap keeps each chunk ahead of the last.
  const least = Math.ceil((size + overlap) / 2);
  const chunks: string[] = [];
  for (let start = 0; start < text.length; ) {
    const end = pieceEnd(text, start, size, least, [PARAGRAPH, SENTENCE, LINE, CLAUSE, WORD]);
    chunks.push(text.slice(start, end).trim());
    start = overlap > 0 && end < text.length ? overlapStart(text, start, end, overlap) : end;
  }
  return chunks.filter(Boolean);
}
