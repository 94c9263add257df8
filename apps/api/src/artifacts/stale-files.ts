import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';

/** Removes what has not changed for some time. Other processes may be using the folder, and tidying it too. */
export async function removeStale(dir: string, olderThanMs: number): Promise<void> {
  for (const name of await readdir(dir).catch(() => [])) {
    const path = join(dir, name);
    const changedAt = (await stat(path).catch(() => undefined))?.mtimeMs ?? 0;
    if (Date.now() - changedAt >= olderThanMs) await rm(path, { recursive: true, force: true });
  }
}
