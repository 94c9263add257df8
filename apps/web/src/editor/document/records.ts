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

/** `wanted`, or else the first of `wanted_2`, `wanted_3`… that is free. */
export function freshName(wanted: string, taken: Iterable<string>): string {
  const used = taken instanceof Set ? taken : new Set(taken);
  const stem = [...wanted.replace(/(?<=.)_\d+$/, '')].slice(0, LIMITS.nameLength - '_99999'.length).join('');
  let name = wanted;
  for (let count = 2; used.has(name); count++) name = `${stem}_${count}`;
  return name;
}
