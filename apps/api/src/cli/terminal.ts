import { stripVTControlCharacters } from 'node:util';

/** All control characters but the line feed and the tab, and those that turn the direction of text. */
const CONTROLS = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Text that can do nothing to a terminal but show. */
export const inert = (text: string): string => stripVTControlCharacters(text).replace(CONTROLS, '');

export const oneLine = (text: string): string => inert(text).replace(/\s+/g, ' ').trim();

/** Progress and messages go to stderr. */
export function note(text: string): void {
  process.stderr.write(`${inert(text)}\n`);
}

/** Results go to stdout: exactly as they are into a pipe or a file, and made harmless for a terminal. */
export function print(text: string): void {
  process.stdout.write(`${process.stdout.isTTY ? inert(text) : text}${text.endsWith('\n') ? '' : '\n'}`);
}

export const asText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value, null, 2));

export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2));

export function printTable(rows: string[][]): void {
  const cells = rows.map((row) => row.map(oneLine));
  const widths = cells[0]?.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const lineOf = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths?.[column] ?? 0)).join('  ');
  for (const row of cells) print(lineOf(row).trimEnd());
}

/** `0.4s`, `59.9s`, `2m05s`. */
export function formatElapsed(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 100) / 10);
  if (seconds < 60) return `${seconds.toFixed(1)}s`;
  return `${Math.floor(seconds / 60)}m${String(Math.floor(seconds % 60)).padStart(2, '0')}s`;
}

/** Local time, as `2027-01-31 09:00:00`. */
export const formatTime = (ms: number): string => new Date(ms).toLocaleString('sv-SE');

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
