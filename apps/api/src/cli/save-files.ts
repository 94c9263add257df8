import { type FileHandle, mkdir, open, rm } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type FileValue, fileValueSchema, type Values } from '@weir/core';
import filenamify from 'filenamify';
import mime from 'mime';
import { SetupError } from '../refusal.ts';
import { fileFault } from '../text-file.ts';
import type { Client } from './client.ts';

/** Where the registry's first extension is not the one that people know. */
const USUAL_EXTENSIONS: Record<string, string> = { mpga: 'mp3', jpeg: 'jpg', qt: 'mov', oga: 'ogg' };

function extensionOf({ mime: type, name = '' }: FileValue): string {
  const known = type === 'application/octet-stream' ? null : mime.getExtension(type);
  if (known) return `.${USUAL_EXTENSIONS[known] ?? known}`;
  return /^\.\w{1,10}$/.exec(extname(name))?.[0] ?? '.bin';
}

async function createNew(folder: string, stem: string, extension: string): Promise<[string, FileHandle]> {
  await mkdir(folder, { recursive: true });
  for (let copy = 1; ; copy++) {
    const path = join(folder, `${stem}${copy > 1 ? ` (${copy})` : ''}${extension}`);
    try {
      return [path, await open(path, 'wx')];
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}

async function saveFile(client: Client, file: FileValue, folder: string, name: string): Promise<string | undefined> {
  const bytes = await client.download(file.id);
  if (!bytes) return undefined;
  let created: string | undefined;
  try {
    const [path, handle] = await createNew(
      folder,
      filenamify(name, { replacement: '_', maxLength: 60 }),
      extensionOf(file),
    );
    created = path;
    await pipeline(bytes, handle.createWriteStream());
    return path;
  } catch (error) {
    if (created) await rm(created, { force: true });
    throw new SetupError(
      `The output "${name}" cannot be saved in ${folder}: ${fileFault(error)}. The run still has it.`,
    );
  }
}

/**
 * Saves every file among the values, and gives the values with a path in each one's place.
 * A file is named after its output (`picture.png`, `clips-2.mp4`), and never replaces another.
 */
export async function saveFiles(
  client: Client,
  outputs: Values,
  folder: string,
): Promise<{ values: Values; paths: string[] }> {
  const paths: string[] = [];
  async function replace(value: unknown, names: string[]): Promise<unknown> {
    if (typeof value !== 'object' || value === null) return value;
    const file = 'sha256' in value ? fileValueSchema.safeParse(value).data : undefined;
    if (file) {
      const path = await saveFile(client, file, folder, names.join('-'));
      if (path) paths.push(path);
      return path ?? value;
    }
    const isList = Array.isArray(value);
    const entries: [string, unknown][] = [];
    for (const [key, child] of Object.entries(value)) {
      const name = isList ? String(Number(key) + 1) : key;
      entries.push([key, typeof child === 'object' ? await replace(child, [...names, name]) : child]);
    }
    return isList ? entries.map(([, child]) => child) : Object.fromEntries(entries);
  }
  return { values: (await replace(outputs, [])) as Values, paths };
}
