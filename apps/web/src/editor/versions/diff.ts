import { INPUTS_ID, parsePortRef, type Workflow, type WorkflowNode } from '@weir/core';
import { dequal } from 'dequal/lite';
import type { Mark } from '../../canvas/card.ts';
import { NODE_WIDTH } from '../../canvas/geometry.ts';
import { noteId, OUTPUTS_ID, wireId, wiresOf } from '../../canvas/ids.ts';
import { freeSpot } from '../document/placement.ts';

export interface FieldChange {
  field: string;
  before: unknown;
  after: unknown;
}

export interface Change {
  /** A node, note, terminal or wire by its id on the canvas; empty for the workflow's own fields. */
  id: string;
  subject: 'workflow' | 'node' | 'note' | 'wire';
  mark: Mark;
  fields: FieldChange[];
}

export interface Diff {
  /** Both versions in one, to draw: the later, with what it dropped put back. */
  merged: Workflow;
  changes: Change[];
}

type Fields = Map<string, unknown>;

function fieldChanges(before: Fields, after: Fields): FieldChange[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((field) => ({ field, before: before.get(field), after: after.get(field) }))
    .filter((change) => !dequal(change.before, change.after));
}

const fieldsOf = (record: object = {}): Fields => new Map(Object.entries(record));
const nodeFields = ({ id, position, config, ...own }: WorkflowNode): Fields => fieldsOf({ ...own, ...config });

/** All that has a meaning, by subject and id. Positions have none. */
function partsOf(workflow: Workflow): Map<string, [Change['subject'], Fields]> {
  const { name, description, budget, inputs, outputs, nodes, notes = [] } = workflow;
  return new Map<string, [Change['subject'], Fields]>([
    ['', ['workflow', fieldsOf({ name, description, budget })]],
    [INPUTS_ID, ['node', fieldsOf(inputs)]],
    [OUTPUTS_ID, ['node', fieldsOf(outputs)]],
    ...nodes.map((node): [string, ['node', Fields]] => [node.id, ['node', nodeFields(node)]]),
    ...notes.map(({ id, text }): [string, ['note', Fields]] => [noteId(id), ['note', fieldsOf({ text })]]),
    ...wiresOf(workflow).map((wire): [string, ['wire', Fields]] => [wireId(wire), ['wire', new Map()]]),
  ]);
}

const TYPICAL_SIZE = { width: NODE_WIDTH, height: 140 };

/** A removed node's place is often taken by the one that replaced it, so it steps down until it can be seen. */
function clearOf(present: WorkflowNode[], gone: WorkflowNode[]): WorkflowNode[] {
  const boxes = present.flatMap(({ position }) => (position ? { ...position, ...TYPICAL_SIZE } : []));
  return gone.map((node) => (node.position ? { ...node, position: freeSpot(boxes, node.position) } : node));
}

export function diffWorkflows(before: Workflow, after: Workflow): Diff {
  const [earlier, later] = [partsOf(before), partsOf(after)];
  const changes: Change[] = [];
  for (const [id, [subject, fields]] of later) {
    const old = earlier.get(id)?.[1];
    const changed = old ? fieldChanges(old, fields) : [];
    if (!old || changed.length > 0) changes.push({ id, subject, mark: old ? 'changed' : 'added', fields: changed });
  }
  for (const [id, [subject]] of earlier) if (!later.has(id)) changes.push({ id, subject, mark: 'removed', fields: [] });

  const goneNodes = clearOf(
    after.nodes,
    before.nodes.filter(({ id }) => !later.has(id)),
  );
  const goneWires = wiresOf(before).filter((wire) => !later.has(wireId(wire)));
  const merged: Workflow = {
    ...after,
    inputs: { ...before.inputs, ...after.inputs },
    outputs: { ...before.outputs, ...after.outputs },
    nodes: after.nodes.concat(goneNodes),
    // An output that now comes from elsewhere has two wires to draw, so its old one goes among the edges.
    edges: (after.edges ?? []).concat(
      goneWires.filter(({ to }) => parsePortRef(to).node !== OUTPUTS_ID || after.outputs?.[parsePortRef(to).port]),
    ),
    notes: (after.notes ?? []).concat((before.notes ?? []).filter(({ id }) => !later.has(noteId(id)))),
  };
  return { merged, changes };
}
