import { analyze, INPUTS_ID, type Kind, type Position, parsePortRef, portRef, type Workflow } from '@weir/core';
import { sourceType } from '../../canvas/card.ts';
import { HEADER_HEIGHT, NODE_WIDTH } from '../../canvas/geometry.ts';
import { isNoteId, noteId, OUTPUTS_ID, SPARE, type Wire, wireId } from '../../canvas/ids.ts';
import { COLUMN_GAP } from '../../canvas/layout.ts';
import { writeInNote } from '../../canvas/note-node.tsx';
import { rounded } from '../../canvas/positions.ts';
import { boxOf } from '../../canvas/scene.ts';
import { useAnalysis } from '../analysis-store.ts';
import { boxOfNode, focusNode, reveal, sceneNodes, visibleBox } from '../camera.ts';
import type { Destination } from '../dialogs/dialog-store.ts';
import { currentWorkflow, edit } from '../document/document-store.ts';
import { addNode, newNode } from '../document/edit-nodes.ts';
import { addNote, newNote } from '../document/edit-notes.ts';
import { connect, disconnect } from '../document/edit-wires.ts';
import { fitKind, type Need } from '../document/fit.ts';
import { freeSpot, makeRoom } from '../document/placement.ts';
import { patched } from '../document/records.ts';
import { select, useView } from '../view-store.ts';

/** The ports outside the new node that it will be wired from and to. */
function endsOf({ start, into }: Destination): Partial<Wire> {
  if (!start) return into ?? {};
  return { [start.side === 'source' ? 'from' : 'to']: portRef(start.node, start.port.name) };
}

export function needOf({ start, into }: Destination): Need {
  if (start) return start.side === 'source' ? { given: start.port.type } : { taken: start.port };
  if (!into) return {};
  const { ports } = useAnalysis.getState();
  const { node, port } = parsePortRef(into.to);
  const taken = ports.get(node)?.inputs.find(({ name }) => name === port) ?? { name: SPARE, type: 'any' };
  return { given: sourceType(currentWorkflow(), ports, into.from), taken };
}

/** Right of the selected node, else in the middle of the view. */
function nextSpot(beside: string | undefined, side: 'source' | 'target' = 'source'): Position {
  const [box, view] = [beside === OUTPUTS_ID && side === 'source' ? undefined : boxOfNode(beside), visibleBox()];
  const wanted = box
    ? { x: side === 'source' ? box.x + box.width + COLUMN_GAP : box.x - COLUMN_GAP - NODE_WIDTH, y: box.y }
    : { x: view.x + (view.width - NODE_WIDTH) / 2, y: view.y + view.height / 2 - HEADER_HEIGHT };
  // The outputs terminal is moved out of the way instead.
  const others = sceneNodes().filter(({ id }) => id !== OUTPUTS_ID);
  return freeSpot(others.map(boxOf), wanted);
}

function place(workflow: Workflow, { at, start, into }: Destination): [Workflow, Position] {
  if (into) {
    const source = boxOfNode(parsePortRef(into.from).node) ?? visibleBox();
    const x = Math.max(at ? at.x - NODE_WIDTH / 2 : -Infinity, source.x + source.width + COLUMN_GAP);
    return [
      makeRoom(workflow, x, parsePortRef(into.to).node),
      rounded({ x, y: at ? at.y - HEADER_HEIGHT * 1.5 : source.y }),
    ];
  }
  if (at) {
    const grip = start
      ? { x: start.side === 'source' ? 0 : NODE_WIDTH, y: HEADER_HEIGHT * 1.5 }
      : { x: NODE_WIDTH / 2, y: HEADER_HEIGHT / 2 };
    return [workflow, rounded({ x: at.x - grip.x, y: at.y - grip.y })];
  }
  const first = workflow.nodes.length === 0 ? INPUTS_ID : undefined;
  const spot = nextSpot(
    start?.node ?? useView.getState().selectedNodes.findLast((id) => !isNoteId(id)) ?? first,
    start?.side,
  );
  return [makeRoom(workflow, spot.x, OUTPUTS_ID), spot];
}

/** Adds a node and its wires as one step, and selects it. */
export function addNodeOfKind(kind: Kind, destination: Destination = {}): void {
  const fit = fitKind(kind, needOf(destination));
  if (!fit) return;
  const { from, to } = endsOf(destination);
  const [roomy, position] = place(currentWorkflow(), destination);
  const node = patched(newNode(roomy, kind, position), { config: fit.config });
  const wire = (workflow: Workflow, added: Wire): Workflow => connect(workflow, analyze(workflow).ports, added);

  let workflow = addNode(roomy, node);
  if (from && fit.input) workflow = wire(workflow, { from, to: portRef(node.id, fit.input) });
  if (to && fit.output) workflow = wire(workflow, { from: portRef(node.id, fit.output), to });
  if (destination.into) workflow = disconnect(workflow, [wireId(destination.into)]);
  edit(() => workflow);
  select([node.id]);
  void focusNode(node.id);
}

export function addStickyNote(): void {
  const note = newNote(currentWorkflow(), nextSpot(undefined));
  edit((workflow) => addNote(workflow, note));
  select([noteId(note.id)]);
  writeInNote(noteId(note.id));
  void reveal([noteId(note.id)]);
}
