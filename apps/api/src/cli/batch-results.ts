import { createWriteStream } from 'node:fs';
import { mkdir, readdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { EXPORT_FORMATS, type ExportFormat } from '../batches/export.ts';
import { SetupError } from '../refusal.ts';
import { fileFault } from '../text-file.ts';
import type { Client } from './client.ts';
import { saveFiles } from './save-files.ts';

export interface ResultsFile {
  path: string;
  format: ExportFormat;
}

const unfinished = (path: string): string => `${path}.part`;

/** Finds out before any row is paid for that the results could not be written, or would replace one of the `sources`. */
export async function resultsFile(path: string, sources: string[]): Promise<ResultsFile> {
  const format = EXPORT_FORMATS.find((known) => extname(path).toLowerCase() === `.${known}`);
  if (!format) throw new SetupError(`--out takes a file that ends in .jsonl or .csv, not ${path}.`);
  const [target, ...read] = await Promise.all([path, ...sources].map((file) => realpath(file).catch(() => undefined)));
  if (target && read.includes(target))
    throw new SetupError(`--out would replace ${path}, which is read. Name another file.`);
  try {
    if (target && (await stat(target)).isDirectory()) throw new Error('it is a folder');
    await mkdir(dirname(path), { recursive: true });
    await writeFile(unfinished(path), '');
    await rm(unfinished(path));
  } catch (error) {
    throw new SetupError(`The results cannot be written to ${path}: ${fileFault(error)}.`);
  }
  return { path, format };
}

/** The file is replaced in one move, so it never holds half of the results. */
export async function writeResults(client: Client, id: string, { path, format }: ResultsFile): Promise<void> {
  const text = await client.batchResults(id, format);
  try {
    await pipeline(text, createWriteStream(unfinished(path)));
    await rename(unfinished(path), path);
  } catch (error) {
    await rm(unfinished(path), { force: true });
    throw new SetupError(
      `The results cannot be written to ${path}: ${fileFault(error)}. They are kept: run the same command again.`,
    );
  }
}

/** Saves the completed rows' file outputs as `12-picture.png`, but not those of rows that the folder has. Gives how many. */
export async function saveRowFiles(client: Client, id: string, folder: string): Promise<number> {
  const there = new Set((await readdir(folder).catch(() => [])).map((name) => /^(\d+)-/.exec(name)?.[1]));
  let saved = 0;
  for await (const line of createInterface({ input: await client.batchResults(id, 'jsonl') })) {
    const { row, status, outputs } = JSON.parse(line);
    if (status === 'COMPLETED' && !there.has(String(row)))
      saved += (await saveFiles(client, { [row]: outputs }, folder)).paths.length;
  }
  return saved;
}
