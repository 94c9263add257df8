import { LIMITS } from '@weir/core';

/** A copy with the patch applied. `undefined` removes a key, so that a cleared setting leaves no trace in the file. */
export function patched<T extends object>(record: T, patch: Partial<T>): T {
  return Object.fromEntries(Object.entries({ ...record, ...patch }).filter(([, value]) => value !== undefined)) as T;
}

/** Keeps the key's place, since that is the order of the ports. */
export function withKeyRenamed<T>(record: Record<string, T>, from: string, to: string): Record<string, T> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key === from ? to : key, value]));
}

export function withoutKey<T>(record: Record<string, T>, gone: string): Record<string, T> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => key !== gone));
}

/** Hands out free names: the one that is wanted, or else the first of `wanted_2`, `wanted_3`… that is free. */
export function nameGiver(taken: Iterable<string>): (wanted: string) => string {
  const used = new Set(taken);
  // By stem, the last number tried, so that pasting thousands of nodes does not count from 2 for each.
  const counts = new Map<string, number>();
  return (wanted) => {
    const stem = [...wanted.replace(/(?<=.)_\d+$/, '')].slice(0, LIMITS.nameLength - '_99999'.length).join('');
    let name = wanted;
    while (used.has(name)) {
      const count = (counts.get(stem) ?? 1) + 1;
      counts.set(stem, count);
      name = `${stem}_${count}`;
    }
    used.add(name);
    return name;
  };
}

export const freshName = (wanted: string, taken: Iterable<string>): string => nameGiver(taken)(wanted);
