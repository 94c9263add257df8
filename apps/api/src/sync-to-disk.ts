import { open } from 'node:fs/promises';

async function sync(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}

export const syncFile = (path: string): Promise<void> => sync(path, 'r+');

/** A new name is durable only once its folder is. Windows cannot sync a folder, and has no need to. */
export async function syncFolder(path: string): Promise<void> {
  if (process.platform !== 'win32') await sync(path, 'r');
}
