import { open } from 'node:fs/promises';
import { openCsv } from './csv.ts';
import { openJsonLines } from './json-lines.ts';
import { type Table, unreadable } from './table.ts';
import { openTextFile } from './text-file.ts';
import { openXlsx } from './xlsx.ts';

const HEAD_BYTES = 4096;
const FORMATS = 'Save it as CSV, TSV, XLSX or JSON Lines.';

/** Also JSON that is not quite JSON Lines, such as an array or one under a comment, so that it is refused as that. */
const JSON_START = /^\s*((\/\/|#|```).*\n\s*){0,5}(\[\s*)?\{\s*["'}]/;

async function headOf(path: string): Promise<Buffer> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES)).finally(() => file.close());
  return buffer.subarray(0, bytesRead);
}

/** The content decides the format, since names often mislead. The inputs' names help to find the header. */
export async function openTable(path: string, inputs: string[], sheet?: string): Promise<Table> {
  const head = await headOf(path);
  const signature = head.toString('latin1', 0, 4);
  if (signature === 'PK\x03\x04') return openXlsx(path, inputs, sheet);
  if (signature === '\xd0\xcf\x11\xe0') throw unreadable(`The file is an old XLS, or has a password. ${FORMATS}`);
  if (signature === '%PDF' || head.includes('\0\0\0')) throw unreadable(`The file is not a table. ${FORMATS}`);

  const text = await openTextFile(path, head);
  let start = '';
  for await (start of text()) break;
  if (JSON_START.test(start)) return openJsonLines(text);
  if (/^\s*<(\?xml|!doctype|html|table)/i.test(start)) throw unreadable(`The file is HTML or XML. ${FORMATS}`);
  return openCsv(text, start, inputs);
}
