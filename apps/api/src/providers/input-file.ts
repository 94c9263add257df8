import { openAsBlob } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { mediaTypeToExtension } from '@ai-sdk/provider-utils';
import type { InputFile } from './capabilities.ts';
import { refusal } from './failures.ts';

const MEGABYTE = 1024 * 1024;

/** A file inside a JSON request is in memory several times over, and no provider takes more than this. */
const MAX_INLINE_MEGABYTES = 50;

export function assertAtMost(file: InputFile, megabytes: number): void {
  if (file.size <= megabytes * MEGABYTE) return;
  throw refusal(
    `${file.name ?? 'The file'} has ${Math.ceil(file.size / MEGABYTE)} MB, and this call takes ${megabytes} MB at most. ` +
      'Use a smaller or shorter file.',
  );
}

export async function bytesOf(file: InputFile): Promise<Buffer> {
  assertAtMost(file, MAX_INLINE_MEGABYTES);
  return readFile(file.path);
}

export const base64Of = async (file: InputFile): Promise<string> => (await bytesOf(file)).toString('base64');

export const dataUrlOf = async (file: InputFile): Promise<string> => `data:${file.mime};base64,${await base64Of(file)}`;

const essenceOf = (mime: string): string => mime.replace(/;.*/, '').replace('/x-', '/').trim();

/** Servers and programs tell formats by the name's ending, so it comes from the type, never from the user's name. */
export const extensionOf = (file: InputFile): string =>
  mediaTypeToExtension(essenceOf(file.mime)).replace(/\W/g, '') || 'bin';

/** For a multipart form. It is read from disk as it is sent. */
export const uploadOf = async (file: InputFile): Promise<File> =>
  new File([await openAsBlob(file.path)], `upload.${extensionOf(file)}`, { type: file.mime });

export const isText = (file: InputFile): boolean => /^text\/|[/+](json|xml|yaml)$/.test(essenceOf(file.mime));

export const textOf = async (file: InputFile): Promise<string> => new TextDecoder().decode(await bytesOf(file));
