import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { WeirProcess } from '../../testing/weir-process.ts';

/** The places where a key shows: the given replies, the server's output, and each file of its data folder. */
export async function leaksOf(key: string, weir: WeirProcess, ...replies: unknown[]) {
  const places = new Map<string, Buffer | string>([
    ['a reply', JSON.stringify(replies)],
    ['the output', weir.output],
  ]);
  for (const entry of await readdir(weir.dataDir, { recursive: true, withFileTypes: true })) {
    if (entry.isFile()) places.set(entry.name, await readFile(join(entry.parentPath, entry.name)));
  }
  const forms = [key, btoa(key), encodeURIComponent(key)];
  return [...places].filter(([, content]) => forms.some((form) => content.includes(form))).map(([place]) => place);
}
