/** Scripts in which one character says as much as a few letters do. */
const DENSE_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

/** The overlapping fragments of a text, blind to case, spacing and the punctuation of sentences. */
function shinglesOf(text: string): Set<string> {
  const characters = [
    ...text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[\s.,;:!?'"“”‘’。、「」『』《》()…]/gu, ''),
  ];
  const shingles = new Set<string>();
  for (const [index, character] of characters.entries()) {
    const end = index + (DENSE_SCRIPT.test(character) ? 2 : 3);
    if (end <= characters.length) shingles.add(characters.slice(index, end).join(''));
  }
  return shingles.size > 0 ? shingles : new Set([characters.join('')]);
}

/** Its fragments are made again when they are needed, which is seldom: kept, they would be fifty times its size. */
interface Entry {
  text: string;
  size: number;
  owner: string | undefined;
}

/** Texts that were accepted, indexed so that a new one is compared with only the few that could be like it. */
export class NearDuplicates {
  readonly #threshold: number;
  readonly #postings = new Map<string, Entry[]>();

  /** `threshold` is the share of fragments, from 0 to 1, that two texts must have in common (Jaccard similarity). */
  constructor(threshold: number) {
    this.#threshold = threshold;
  }

  add(text: string, owner?: string): void {
    const shingles = shinglesOf(text);
    const entry = { text, size: shingles.size, owner };
    for (const shingle of shingles) if (!this.#postings.get(shingle)?.push(entry)) this.#postings.set(shingle, [entry]);
  }

  /** The accepted text that this one repeats, leaving out those that the same owner added. */
  find(text: string, owner?: string): string | undefined {
    const shingles = shinglesOf(text);
    const isTwin = (entry: Entry): boolean =>
      (owner === undefined || entry.owner !== owner) && similarity(shingles, shinglesOf(entry.text)) >= this.#threshold;
    return this.#candidates(shingles).find(isTwin)?.text;
  }

  /** Gives the accepted text that this one repeats, or else adds it: in one move, so that no two can both slip in. */
  claim(text: string): string | undefined {
    const twin = this.find(text);
    if (twin === undefined) this.add(text);
    return twin;
  }

  /** A match can lack only so many of a text's fragments, so it must hold some of the rarest ones. */
  #candidates(shingles: Set<string>): Entry[] {
    const mayLack = Math.ceil(shingles.size * (1 - this.#threshold));
    const rarest = [...shingles]
      .map((shingle) => this.#postings.get(shingle) ?? [])
      .sort((a, b) => a.length - b.length)
      .slice(0, Math.ceil(mayLack * 1.5) + 2);
    const hits = new Map<Entry, number>();
    for (const entries of rarest) for (const entry of entries) hits.set(entry, (hits.get(entry) ?? 0) + 1);
    const candidates: Entry[] = [];
    for (const [entry, count] of hits) {
      const mostShared = Math.min(entry.size, count + shingles.size - rarest.length);
      if (mostShared / (entry.size + shingles.size - mostShared) >= this.#threshold) candidates.push(entry);
    }
    return candidates;
  }
}

function similarity(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const shingle of a) if (b.has(shingle)) shared++;
  return shared / (a.size + b.size - shared);
}
