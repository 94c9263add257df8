import { setImmediate as nextTurn } from 'node:timers/promises';

/** Gathers names, and hands them to `work` one set at a time: the busier it gets, the larger the sets. */
export function coalesce(work: (names: string[]) => Promise<void>): (names: Iterable<string>) => void {
  const pending = new Set<string>();
  let working = false;
  async function drain(): Promise<void> {
    working = true;
    for (await nextTurn(); pending.size > 0; ) {
      const names = [...pending];
      pending.clear();
      // Cues are only hints. What is missed while the database is away is found at a later tick.
      await work(names).catch(() => {});
    }
    working = false;
  }
  return (names) => {
    for (const name of names) pending.add(name);
    if (!working && pending.size > 0) void drain();
  };
}
