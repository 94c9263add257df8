import type { Unsaved } from './autosave.ts';

const PREFIX = 'weir.unsaved:';

/** Each page keeps its own backups, so that two tabs on one workflow never write over each other's. */
const page = `${Date.now()}-${Math.random().toString(36).slice(2)}`;

// The lock is held until the page is gone, however it goes. Browsers offer locks only on localhost and over HTTPS;
// elsewhere another tab's backup is taken for abandoned, and the revision check still protects the server's draft.
void navigator.locks?.request(PREFIX + page, () => new Promise(() => {}));

/** Synchronous, so an edit is stored before a tab can close. */
export function backUp(workflowId: string, unsaved: Unsaved | undefined): boolean {
  const key = `${PREFIX}${workflowId}:${page}`;
  try {
    localStorage.removeItem(key);
    if (unsaved) localStorage.setItem(key, JSON.stringify(unsaved));
    return true;
  } catch {
    return false;
  }
}

/** Takes over the newest edits that a closed page left behind. Older ones wait for the next opening. */
export async function recoverBackup(workflowId: string): Promise<Unsaved | undefined> {
  const prefix = `${PREFIX}${workflowId}:`;
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  if (keys.length === 0) return undefined;
  const alive = new Set((await navigator.locks?.query())?.held?.map(({ name }) => name));
  const key = keys.sort().findLast((found) => !alive.has(PREFIX + found.slice(prefix.length)));
  if (!key) return undefined;
  const unsaved: Unsaved | null = JSON.parse(localStorage.getItem(key) ?? 'null');
  localStorage.removeItem(key);
  if (unsaved) backUp(workflowId, unsaved);
  return unsaved ?? undefined;
}
