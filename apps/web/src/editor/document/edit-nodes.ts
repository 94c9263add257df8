import {
  definitionOf,
  INPUTS_ID,
  type Kind,
  type Position,
  parsePortRef,
  portRef,
  type Workflow,
  type WorkflowNode,
} from '@weir/core';
import { noteId } from '../../canvas/ids.ts';
import { mapSources, mapTargets } from './edit-refs.ts';
import { freshName, patched } from './records.ts';

export const findNode = (workflow: Workflow, id: string): WorkflowNode | undefined =>
  workflow.nodes.find((node) => node.id === id);

/** Sets the workflow's own fields: its name, description or budget. `undefined` clears one. */
export const updateWorkflow = (workflow: Workflow, patch: Partial<Workflow>): Workflow => patched(workflow, patch);

/** A node as it comes from the palette, with a free id made from the name that it has there. */
export function newNode(workflow: Workflow, kind: Kind, position?: Position): WorkflowNode {
  const stem = definitionOf(kind).label.toLowerCase().replaceAll(' ', '_');
  const id = freshName(
    stem,
    workflow.nodes.map((node) => node.id),
  );
  return patched<WorkflowNode>({ id, kind }, { position, config: definitionOf(kind).starter });
}

export const addNode = (workflow: Workflow, node: WorkflowNode): Workflow => ({
  ...workflow,
  nodes: [...workflow.nodes, node],
});

/** Sets a node's own fields, such as `label`, `retry` or `each`. `undefined` clears one. */
export function updateNode(workflow: Workflow, id: string, patch: Partial<WorkflowNode>): Workflow {
  const node = findNode(workflow, id);
  if (!node) return workflow;
  return { ...workflow, nodes: workflow.nodes.with(workflow.nodes.indexOf(node), patched(node, patch)) };
}

/** Sets some of a node's settings, and touches no wire. `undefined` clears one. */
export function patchConfig(workflow: Workflow, id: string, patch: Record<string, unknown>): Workflow {
  return updateNode(workflow, id, { config: patched(findNode(workflow, id)?.config ?? {}, patch) });
}

/** Keeps the node's wires. The caller checks that the new id is a name, and free. */
export function renameNode(workflow: Workflow, id: string, newId: string): Workflow {
  if (id === newId) return workflow;
  const renamed = updateNode(workflow, id, { id: newId });
  // Where a file gave two nodes one id, the wires stay with the one that keeps it.
  if (findNode(renamed, id)) return renamed;
  const follow = (ref: string): string => {
    const { node, port } = parsePortRef(ref);
    return node === id ? portRef(newId, port) : ref;
  };
  return mapTargets(mapSources(renamed, follow), follow);
}

/** Removes nodes with their wires, and notes, by their ids on the canvas. */
export function removeNodes(workflow: Workflow, ids: string[]): Workflow {
  const gone = new Set(ids.filter((id) => id !== INPUTS_ID));
  const nodes = workflow.nodes.filter((node) => !gone.has(node.id));
  const notes = workflow.notes?.filter((note) => !gone.has(noteId(note.id)));
  if (nodes.length === workflow.nodes.length && notes?.length === workflow.notes?.length) return workflow;
  const keep = (ref: string): string | undefined => (gone.has(parsePortRef(ref).node) ? undefined : ref);
  return mapTargets(mapSources(patched(workflow, { nodes, notes }), keep), keep);
}
