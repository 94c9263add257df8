import { causeOf, isFileType, itemTypeOf, type PortType } from '@weir/core';
import { type DecimalMark, readingsOf } from './numbers.ts';
import type { Cell } from './table.ts';

/** Its message goes on from the cell's name: "… is not a number." */
export class CellFault extends Error {}

// With the words that Excel writes for TRUE and FALSE in other languages.
const YES = ['true', 'yes', 'y', '1', '是', 'wahr', 'vrai', 'verdadero', 'verdadeiro', 'vero', 'waar'];
const NO = ['false', 'no', 'n', '0', '否', 'falsch', 'faux', 'falso', 'onwaar'];

/** What is known of how a column writes its values. */
export interface Notation {
  /** Shown by other cells. */
  mark?: DecimalMark;
  /** The file is of a kind that is saved where `1.234` is over a thousand. */
  mayGroupByPoints?: boolean;
  /** The ids of attached files, by `fileKey`. */
  files?: Map<string, string>;
}

const quoted = (text: string): string => JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);

function toNumber(text: string, { mark, mayGroupByPoints }: Notation): number {
  const [first, second] = readingsOf(text);
  if (!first) throw new CellFault(`is ${quoted(text)}, which is not a number.`);
  if (/^\s*[+-]?\d+\s*$/.test(text) && !Number.isSafeInteger(first.value))
    throw new CellFault(`is ${quoted(text)}, which has more digits than a number keeps. Make the input text.`);
  if (!second || first.value === second.value) return first.value;
  if (mark) return (mark === first.mark ? first : second).value;
  if (text.includes('.') && !mayGroupByPoints) return first.value;
  throw new CellFault(
    `is ${quoted(text)}, which may mean ${first.value} or ${second.value}. Leave out the thousands separator, or add a decimal place.`,
  );
}

function toBoolean(text: string): boolean {
  const word = text.trim().toLowerCase();
  if (YES.includes(word) || NO.includes(word)) return YES.includes(word);
  throw new CellFault(`is ${quoted(text)}. Write true or false.`);
}

function toJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new CellFault(`is not JSON (${causeOf(error)}). Put text in double quotes.`);
  }
}

/** A file goes by its name alone, with no folder, and in one form however a system composes its accents. */
export const fileKey = (path: string): string =>
  path
    .trim()
    .replace(/^.*[\\/]/, '')
    .normalize();

function toFile(text: string, { files }: Notation): { id: string } {
  const id = files?.get(fileKey(text)) ?? /^\s*([\da-f]{32})\s*$/.exec(text)?.[1];
  if (id) return { id };
  throw new CellFault(`is ${quoted(text)}, but no file of that name is attached. Attach it to the batch.`);
}

function fromText(text: string, type: PortType, notation: Notation): unknown {
  if (type === 'text') return text;
  if (type === 'number') return toNumber(text, notation);
  if (type === 'boolean') return toBoolean(text);
  const item = itemTypeOf(type);
  if (item && !/^\s*\[[\s\S]*\]\s*$/.test(text)) {
    const lines = text.split('\n').map((line) => line.trim());
    return lines.filter(Boolean).map((line) => fromText(line, item, notation));
  }
  if (/^\s*\{/.test(text)) return toJson(text);
  if (isFileType(type)) return toFile(text, notation);
  return type === 'voice' ? { id: text.trim() } : toJson(text);
}

/** A cell's value as an input of this type, or nothing if it is empty. Whether that value fits is checked later. */
export function convert(cell: Cell | undefined, type: PortType, notation: Notation = {}): unknown {
  if (typeof cell !== 'object') return cell?.trim() ? fromText(cell, type, notation) : undefined;
  if ('fault' in cell) throw new CellFault(cell.fault);
  const { text, value } = cell;
  if (type === 'json') return value;
  if (value === null) return undefined;
  if (type === 'text') return text;
  const item = itemTypeOf(type);
  if (item && isFileType(item) && Array.isArray(value))
    return value.map((file) => (typeof file === 'string' ? toFile(file, notation) : file));
  if (typeof value === 'object' || typeof value === type) return value;
  return convert(String(value), type, notation);
}
