import { LIMITS } from '@weir/core';
import { CsvError, parse } from 'csv-parse';
import { findHeader, HEADER_SEARCH_LINES } from './header.ts';
import { firstLines, isFilled, type Line, type Table, textOf, unreadable } from './table.ts';
import type { TextFile } from './text-file.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const UNCLOSED = 'has a quote (") that is not closed. Close it, or write it twice inside a quoted cell.';

interface Dialect {
  delimiter: string;
  /** Cells are set off with spaces, as in `a, b`. */
  isPadded?: boolean;
}

/** A lone quote is allowed as text. One that opens a cell by mistake swallows lines, and is left at the cell's start. */
const hasSwallowedLines = (cell: string, raw: string): boolean =>
  cell.startsWith('"') && cell.includes('\n') && !raw.includes(`"${cell.replaceAll('"', '""')}"`);

async function* readLines(text: TextFile, { delimiter, isPadded }: Dialect): AsyncIterable<Line> {
  const parsed: { record: string[]; raw: string }[] = [];
  const parser = parse({
    ...{ delimiter, record_delimiter: '\n', ltrim: isPadded, raw: true, max_record_size: LIMITS.valueBytes },
    ...{ relax_column_count: true, relax_quotes: true },
    // Taken here and not from the stream, which drops what it has parsed when it meets a fault further on.
    on_record: (record) => void parsed.push(record as unknown as (typeof parsed)[number]),
  }).on('error', () => {});
  let line = 0;

  async function* feed(piece?: string): AsyncIterable<Line> {
    const error = await new Promise((done) => (piece === undefined ? parser.end(done) : parser.write(piece, done)));
    for (const { record, raw } of parsed.splice(0)) {
      // Excel obeys a first line such as `sep=;`, and does not show it.
      if (line === 0 && /^"?sep=.?"?\s*$/i.test(raw)) continue;
      line++;
      if (record.some((cell) => hasSwallowedLines(cell, raw))) throw unreadable(`Row ${line} ${UNCLOSED}`);
      if (record.some(isFilled)) yield { line, cells: isPadded ? record.map((cell) => cell.trimEnd()) : record };
    }
    if (!error) return;
    if (!(error instanceof CsvError)) throw error;
    const isLong = error.code === 'CSV_MAX_RECORD_SIZE';
    throw unreadable(`Row ${line + 1} ${isLong ? `is over 16 MB, or ${UNCLOSED}` : UNCLOSED}`);
  }
  for await (const piece of text()) yield* feed(piece);
  yield* feed();
}

/** The delimiter under which a header names most inputs; of equals, the one that makes the most regular table. */
async function findDialect(text: TextFile, inputs: string[], delimiters: string[]): Promise<Dialect> {
  let best = { score: -1, delimiter: delimiters[0] as string, isPadded: false };
  for (const delimiter of delimiters) {
    const lines = await firstLines(readLines(text, { delimiter }), 2 * HEADER_SEARCH_LINES).catch((): Line[] => []);
    const { header, matches } = findHeader(lines, inputs);
    if (!header) continue;
    const width = header.cells.length;
    const body = lines.slice(lines.indexOf(header));
    const regularity = body.filter(({ cells }) => cells.length === width).length / body.length;
    const splits = width > 1 && (matches > 0 || regularity > 0.8);
    const score = 4 * matches + 2 * Number(splits) + regularity;
    const isPadded = header.cells.some((cell) => /^ | $/.test(textOf(cell)));
    if (score > best.score) best = { score, delimiter, isPadded };
  }
  return best;
}

/** `start` is the text's first piece. */
export async function openCsv(text: TextFile, start: string, inputs: string[]): Promise<Table> {
  const declared = /^"?sep=([^"\n])"?\s*\n/i.exec(start)?.[1];
  const dialect = await findDialect(text, inputs, declared ? [declared] : DELIMITERS);
  return { sheets: [], hasSemicolons: dialect.delimiter === ';', lines: () => readLines(text, dialect) };
}
