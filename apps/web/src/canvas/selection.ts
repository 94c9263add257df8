import type { EdgeChangeset, NodeChangeset } from '@xyflow/react';

const selectedCopies = new WeakMap<object, object>();

/** Marks the selected items. Each copy is made once, so that React Flow sees no change where there is none. */
export function withSelection<Item extends { id: string }>(items: Item[], ids: readonly string[]): Item[] {
  if (ids.length === 0) return items;
  const selected = new Set(ids);
  return items.map((item) => {
    if (!selected.has(item.id)) return item;
    if (!selectedCopies.has(item)) selectedCopies.set(item, { ...item, selected: true });
    return selectedCopies.get(item) as Item;
  });
}

/** The selected ids after React Flow's changes; the same array where they hold none of selection. */
export function applySelection(
  ids: string[],
  changes: Pick<NodeChangeset | EdgeChangeset, typeof Symbol.iterator>,
): string[] {
  let selected: Set<string> | undefined;
  for (const change of changes as Iterable<{ type: string; id: string; selected?: boolean }>) {
    if (change.type !== 'select') continue;
    selected ??= new Set(ids);
    if (change.selected) selected.add(change.id);
    else selected.delete(change.id);
  }
  return selected ? [...selected] : ids;
}
