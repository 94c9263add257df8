import { causeOf, isNestedTooDeep, LIMITS, own, type Values } from '@weir/core';
import { type Cell, type Line, type Table, unreadable } from './table.ts';
import type { TextFile } from './text-file.ts';

/** As many as a spreadsheet has. */
const MAX_COLUMNS = 16_384;

const ONE_PER_LINE = 'Write each row as one object, on a line of its own.';

interface Parsed {
  line: number;
  values?: Values;
  fault?: string;
}

function parseLine(text: string, line: number): Parsed {
  if (text.startsWith('[')) return { line, fault: `begins a JSON array. ${ONE_PER_LINE}` };
  try {
    const values: unknown = JSON.parse(text);
    if (isNestedTooDeep(values)) return { line, fault: `is nested more than ${LIMITS.jsonDepth} levels deep.` };
    if (typeof values === 'object' && values && !Array.isArray(values)) return { line, values: values as Values };
    return { line, fault: `is not a JSON object. ${ONE_PER_LINE}` };
  } catch (error) {
    return { line, fault: `is not JSON (${causeOf(error)}). ${ONE_PER_LINE}` };
  }
}

async function* objectsIn(text: TextFile): AsyncIterable<Parsed> {
  let [line, unfinished] = [0, ''];
  for await (const piece of text()) {
    const parts = piece.split('\n');
    parts[0] = unfinished + parts[0];
    unfinished = parts.pop() ?? '';
    for (const part of parts) {
      line++;
      if (part.trim()) yield parseLine(part.trim(), line);
    }
    if (unfinished.length > LIMITS.valueBytes) throw unreadable(`Row ${line + 1} is over 16 MB. Make it shorter.`);
  }
  if (unfinished.trim()) yield parseLine(unfinished.trim(), line + 1);
}

function cellOf(value: unknown): Cell | undefined {
  if (value === undefined) return undefined;
  if (Number.isInteger(value) && !Number.isSafeInteger(value) && Math.abs(value as number) < 1e21)
    return { fault: 'has more digits than a number keeps. Put it in quotes.' };
  return { value, text: typeof value === 'string' ? value : JSON.stringify(value) };
}

/** The columns are all the keys that any line has. */
export async function openJsonLines(text: TextFile): Promise<Table> {
  const keys = new Set<string>();
  let firstFault: Parsed | undefined;
  for await (const parsed of objectsIn(text)) {
    if (parsed.fault) firstFault ??= parsed;
    for (const key of Object.keys(parsed.values ?? {})) keys.add(key);
    if (keys.size > MAX_COLUMNS) throw unreadable(`The rows have over ${MAX_COLUMNS} different keys. Remove some.`);
  }
  if (keys.size === 0 && firstFault) throw unreadable(`Row ${firstFault.line} ${firstFault.fault}`);
  const columns = [...keys];
  return {
    sheets: [],
    columns,
    async *lines(): AsyncIterable<Line> {
      for await (const { line, values, fault } of objectsIn(text))
        yield { line, fault, cells: columns.map((key) => cellOf(own(values, key))) };
    },
  };
}
