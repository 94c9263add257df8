import { access, constants, readFile, stat } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { causeOf } from '@weir/core';
import { SetupError } from './refusal.ts';

/** The system's words for why a file operation failed, without the call and the path that Node adds. */
export function fileFault(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? causeOf(error);
}

const unreadable = (path: string, cause: string): SetupError =>
  new SetupError(`The file ${path} cannot be read: ${cause}.`);

export async function checkReadable(path: string, maxBytes: number): Promise<void> {
  const found = await access(path, constants.R_OK)
    .then(() => stat(path))
    .catch((error) => Promise.reject(unreadable(path, fileFault(error))));
  if (found.isDirectory()) throw unreadable(path, 'it is a folder');
  if (found.size > maxBytes) throw unreadable(path, `it is over the limit, ${maxBytes / 2 ** 20} MB`);
}

/** UTF-8, or the UTF-16 that a byte order mark announces, as Windows PowerShell writes it. */
export async function readTextFile(path: string, maxBytes: number): Promise<string> {
  await checkReadable(path, maxBytes);
  try {
    const bytes = await readFile(path);
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch (error) {
    throw unreadable(path, error instanceof TypeError ? 'it is not UTF-8 text. Save it as UTF-8' : fileFault(error));
  }
}
