import { patched } from '../editor/document/records.ts';

/** A group of settings whose last one is cleared leaves no `{}` in the file. */
export function patchedOrNone<Group extends object>(
  group: Group | undefined,
  patch: Partial<Group>,
): Group | undefined {
  const changed = patched(group ?? ({} as Group), patch);
  return Object.keys(changed).length > 0 ? changed : undefined;
}
