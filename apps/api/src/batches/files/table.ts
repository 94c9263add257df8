import { Refusal } from '../../refusal.ts';

/** Text as it was typed; or, where the format has types, a value and how it reads; or why the cell cannot be used. */
export type Cell = string | { text: string; value: unknown } | { fault: string };

export interface Line {
  /** From 1, as a spreadsheet numbers it. */
  line: number;
  cells: (Cell | undefined)[];
  /** Why none of it can be used. */
  fault?: string;
}

/** A file of rows, whatever its format. */
export interface Table {
  /** Empty unless the file is a workbook. */
  sheets: string[];
  sheet?: string;
  /** Given where the format names its columns itself, and has no header row. */
  columns?: string[];
  /** Programs separate cells by semicolons where the comma is the decimal mark. */
  hasSemicolons?: boolean;
  /** Reads from the start, leaving out empty lines. */
  lines(): AsyncIterable<Line>;
}

export const textOf = (cell: Cell | undefined): string =>
  typeof cell === 'object' ? ('text' in cell ? cell.text : '') : (cell ?? '');

export const isFilled = (cell: Cell | undefined): boolean => typeof cell === 'object' || /\S/.test(cell ?? '');

export const unreadable = (why: string): Refusal => new Refusal('BAD_REQUEST', why);

/** The first lines, as far as they can be read. A fault among them is met again when the whole file is read. */
export async function firstLines(lines: AsyncIterable<Line>, count: number): Promise<Line[]> {
  const taken: Line[] = [];
  try {
    for await (const line of lines) if (taken.push(line) === count) break;
  } catch (error) {
    if (taken.length === 0 || !(error instanceof Refusal)) throw error;
  }
  return taken;
}
