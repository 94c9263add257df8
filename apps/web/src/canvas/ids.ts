import { INPUTS_ID, portRef, type Workflow, type WorkflowEdge } from '@weir/core';

// The canvas draws more than nodes. No node's id can start with `$`, so these never collide with one.
export const OUTPUTS_ID = '$outputs';
const NOTE_PREFIX = '$note:';

/** The port that is not there yet: a wire to it makes a new one. */
export const SPARE = '+';

export const isTerminal = (id: string): boolean => id === INPUTS_ID || id === OUTPUTS_ID;
export const noteId = (id: string): string => NOTE_PREFIX + id;
export const isNoteId = (id: string): boolean => id.startsWith(NOTE_PREFIX);

/** An edge, or a workflow output drawn as one that ends at `$outputs.NAME`. */
export type Wire = WorkflowEdge;

export const wireId = ({ from, to }: Wire): string => `${from}>${to}`;

export function wiresOf({ edges = [], outputs = {} }: Workflow): Wire[] {
  return edges.concat(Object.entries(outputs).map(([name, from]) => ({ from, to: portRef(OUTPUTS_ID, name) })));
}
