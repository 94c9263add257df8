import type { Path } from '@weir/core';
import { printParseErrorCode, visit } from 'jsonc-parser';
import { SetupError } from './refusal.ts';
import { readTextFile } from './text-file.ts';

/** Indentation, and UTF-16, make a file larger than the 16 MB of JSON that it may hold. */
const MAX_FILE_BYTES = 64 * 2 ** 20;

/** `JSON.parse` quotes the text around a fault, which may be a key, and does not always say where it is. */
const SYNTAX_FAULTS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'This is no JSON value. Names and text go in straight double quotes.',
  PropertyNameExpected: "A field's name should be here. Remove the comma before it if there is none.",
  ValueExpected: 'A value should be here. Remove the comma before it if there is none.',
  ColonExpected: 'A colon is missing before this.',
  CommaExpected: 'A comma is missing before this.',
  CloseBraceExpected: 'A closing } is missing.',
  CloseBracketExpected: 'A closing ] is missing.',
  EndOfFileExpected: 'The JSON has ended before this. Look for a } too many.',
  InvalidCommentToken: 'JSON has no comments. Remove this one.',
  UnexpectedEndOfString: 'This text has no closing quote on its line. Write a line break as \\n.',
  InvalidEscapeCharacter: 'This text has a lone backslash. Write it as \\\\.',
  InvalidCharacter: 'This text has a control character. Write a tab as \\t.',
};

export interface JsonFile {
  value: unknown;
  /** `file:line:column` of a field or, where it is missing, of the nearest one around it. */
  locate(path: Path): string;
}

/** A file that could be read, and is not JSON. */
export class NotJson extends SetupError {}

function walk(text: string, visitor: Parameters<typeof visit>[1]): void {
  try {
    visit(text, visitor, { disallowComments: true });
  } catch (error) {
    // The parser recurses. What it found before the nesting grew too deep still stands.
    if (!(error instanceof RangeError)) throw error;
  }
}

function syntaxFault(text: string): string {
  if (!text.trim()) return '1:1: The file is empty.';
  if (text.trimStart().startsWith('```')) return '1:1: Remove the Markdown code fence around the JSON.';
  if (text.includes('\0')) return '1:1: The file is not UTF-8 text. Save it as UTF-8.';
  let first: string | undefined;
  walk(text, {
    onError(code, _offset, _length, line, column) {
      first ??= `${line + 1}:${column + 1}: Not valid JSON. ${SYNTAX_FAULTS[printParseErrorCode(code)] ?? ''}`.trim();
    },
  });
  return first ?? '1:1: Not valid JSON.';
}

/** Deeper than any problem points, and it keeps the index linear in a file of deeply nested data. */
const MAX_INDEXED_DEPTH = 8;

function indexPlaces(text: string): Map<string, string> {
  const places = new Map<string, string>();
  const mark = (path: Path, line: number, column: number): boolean => {
    const key = JSON.stringify(path);
    if (!places.has(key)) places.set(key, `${line + 1}:${column + 1}`);
    return path.length < MAX_INDEXED_DEPTH;
  };
  walk(text, {
    onObjectProperty: (name, _offset, _length, line, column, path) => void mark([...path(), name], line, column),
    onObjectBegin: (_offset, _length, line, column, path) => mark(path(), line, column),
    onArrayBegin: (_offset, _length, line, column, path) => mark(path(), line, column),
    onLiteralValue: (_value, _offset, _length, line, column, path) => void mark(path(), line, column),
  });
  return places;
}

/** No error of this function quotes the file's text. */
export async function readJsonFile(file: string): Promise<JsonFile> {
  const text = await readTextFile(file, MAX_FILE_BYTES);
  let places: Map<string, string> | undefined;
  const locate = (path: Path): string => {
    places ??= indexPlaces(text);
    const place = places.get(JSON.stringify(path));
    return place || path.length === 0 ? `${file}:${place ?? '1:1'}` : locate(path.slice(0, -1));
  };
  try {
    return { value: JSON.parse(text), locate };
  } catch {
    throw new NotJson(`${file}:${syntaxFault(text)}`);
  }
}
