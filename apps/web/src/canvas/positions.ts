import { INPUTS_ID, type Position, type Workflow } from '@weir/core';
import { noteId, OUTPUTS_ID } from './ids.ts';

/** By id on the canvas. */
export type Positions = Map<string, Position>;

/** Where the file puts each node and terminal. Of two nodes with one id, the first is the one that is drawn. */
export function positionsOf({ nodes, terminals }: Workflow): Map<string, Position | undefined> {
  return new Map([
    [INPUTS_ID, terminals?.inputs],
    [OUTPUTS_ID, terminals?.outputs],
    ...nodes.toReversed().map(({ id, position }) => [id, position] as const),
  ]);
}

export const rounded = ({ x, y }: Position): Position => ({ x: Math.round(x) || 0, y: Math.round(y) || 0 });

/** Moves nodes, terminals and notes. */
export function moveNodes(workflow: Workflow, positions: Positions): Workflow {
  const change = (id: string, key: string): object | undefined => {
    const position = positions.get(id);
    return position && { [key]: rounded(position) };
  };
  const moved = <Item>(item: Item, id: string): Item =>
    positions.has(id) ? { ...item, ...change(id, 'position') } : item;
  const { nodes, notes, terminals } = workflow;
  return {
    ...workflow,
    nodes: nodes.map((node) => moved(node, node.id)),
    ...(notes && { notes: notes.map((note) => moved(note, noteId(note.id))) }),
    terminals: { ...terminals, ...change(INPUTS_ID, 'inputs'), ...change(OUTPUTS_ID, 'outputs') },
  };
}
