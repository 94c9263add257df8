import { FORMAT_VERSION, INPUTS_ID, type Position, parsePortRef, portRef, type Workflow } from '@weir/core';
import { noteId } from '../../canvas/ids.ts';
import { rounded } from '../../canvas/positions.ts';
import { nameGiver, patched } from './records.ts';

/** Some nodes and notes as a workflow of their own, with every wire that arrives at them and the inputs that they use. */
export function copyFragment(workflow: Workflow, ids: string[]): Workflow | undefined {
  const chosen = new Set(ids);
  const nodes = workflow.nodes.filter(({ id }) => chosen.has(id));
  const notes = (workflow.notes ?? []).filter(({ id }) => chosen.has(noteId(id)));
  if (nodes.length + notes.length === 0) return undefined;
  const edges = (workflow.edges ?? []).filter(({ to }) => chosen.has(parsePortRef(to).node));
  const sources = new Set(edges.map(({ from }) => from));
  const inputs = Object.entries(workflow.inputs ?? {}).filter(([name]) => sources.has(portRef(INPUTS_ID, name)));
  return { format: FORMAT_VERSION, name: workflow.name, inputs: Object.fromEntries(inputs), nodes, edges, notes };
}

/** The top left corner of a fragment's nodes and notes. */
export function cornerOf({ nodes, notes = [] }: Workflow): Position {
  const least = (axis: keyof Position): number =>
    [...nodes, ...notes].reduce((min, { position }) => Math.min(min, position?.[axis] ?? 0), Infinity);
  return { x: least('x'), y: least('y') };
}

/**
 * Adds a fragment with its corner `at` a place, under ids that are free. A wire from outside the fragment is kept where
 * the workflow has the node that it comes from. Gives the ids on the canvas of all that was added.
 */
export function pasteFragment(
  workflow: Workflow,
  fragment: Workflow,
  at: Position,
): { workflow: Workflow; ids: string[] } {
  const corner = cornerOf(fragment);
  const shifted = ({ x, y }: Position = corner): Position =>
    rounded({ x: x - corner.x + at.x, y: y - corner.y + at.y });

  const existing = new Set(workflow.nodes.map(({ id }) => id));
  const [freshNodeId, freshNoteId] = [nameGiver(existing), nameGiver((workflow.notes ?? []).map(({ id }) => id))];
  const renamed = new Map<string, string>();
  const nodes = fragment.nodes.map((node) => {
    const id = freshNodeId(node.id);
    renamed.set(node.id, id);
    return { ...node, id, position: shifted(node.position) };
  });
  const notes = (fragment.notes ?? []).map((note) => ({
    ...note,
    id: freshNoteId(note.id),
    position: shifted(note.position),
  }));
  const edges = (fragment.edges ?? []).flatMap((edge) => {
    const [from, to] = [parsePortRef(edge.from), parsePortRef(edge.to)];
    const source =
      renamed.get(from.node) ?? (from.node === INPUTS_ID || existing.has(from.node) ? from.node : undefined);
    const target = renamed.get(to.node);
    return source && target ? { from: portRef(source, from.port), to: portRef(target, to.port) } : [];
  });
  const inputs = Object.entries(fragment.inputs ?? {}).filter(([name]) => !Object.hasOwn(workflow.inputs ?? {}, name));

  return {
    workflow: patched(workflow, {
      nodes: workflow.nodes.concat(nodes),
      ...(inputs.length > 0 && { inputs: { ...workflow.inputs, ...Object.fromEntries(inputs) } }),
      ...(edges.length > 0 && { edges: (workflow.edges ?? []).concat(edges) }),
      ...(notes.length > 0 && { notes: (workflow.notes ?? []).concat(notes) }),
    }),
    ids: [...nodes.map(({ id }) => id), ...notes.map(({ id }) => noteId(id))],
  };
}
