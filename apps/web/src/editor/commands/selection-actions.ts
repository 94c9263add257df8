import { formatWorkflow, type Position, type Workflow } from '@weir/core';
import { arrange, withPositions } from '../../canvas/layout.ts';
import { moveNodes } from '../../canvas/positions.ts';
import { toast } from '../../ui/toast.tsx';
import { fitView, reveal, sceneNodes, visibleBox } from '../camera.ts';
import { currentWorkflow, edit, undo } from '../document/document-store.ts';
import { removeNodes } from '../document/edit-nodes.ts';
import { disconnect } from '../document/edit-wires.ts';
import { copyFragment, cornerOf, pasteFragment } from '../document/fragment.ts';
import { checkedDraft, parseWorkflow, readWorkflowFile } from '../files/workflow-file.ts';
import { t } from '../locales/index.ts';
import { select, useView } from '../view-store.ts';

const NUDGE = 32;

export const selectAll = (): void => select(sceneNodes().map(({ id }) => id));

export function deleteSelection(): void {
  const { selectedNodes, selectedWires } = useView.getState();
  edit((workflow) => removeNodes(disconnect(workflow, selectedWires), selectedNodes));
}

const selectedFragment = (): Workflow | undefined => copyFragment(currentWorkflow(), useView.getState().selectedNodes);

/** The selection as the text of a workflow file, which is what another tab or a text editor gets. */
export function selectionText(): string | undefined {
  const fragment = selectedFragment();
  return fragment && formatWorkflow(fragment);
}

/** Steps aside from any node at the very same place, which would be hidden. */
function addFragment(fragment: Workflow, at: Position): void {
  const corner = cornerOf(fragment);
  const first = (fragment.nodes[0] ?? fragment.notes?.[0])?.position ?? corner;
  const taken = new Set(sceneNodes().map(({ position }) => `${position.x},${position.y}`));
  let { x, y } = at;
  while (taken.has(`${Math.round(first.x - corner.x + x)},${Math.round(first.y - corner.y + y)}`))
    [x, y] = [x + NUDGE, y + NUDGE];
  const { workflow, ids } = pasteFragment(currentWorkflow(), fragment, { x, y });
  checkedDraft(workflow);
  edit(() => workflow);
  select(ids);
  void reveal(ids);
}

export function duplicateSelection(): void {
  const fragment = selectedFragment();
  if (fragment) addFragment(fragment, cornerOf(fragment));
}

/** Pastes at the pointer where that is over the canvas. Throws, having changed nothing, where the text is no workflow. */
export async function pasteText(text: string, pointer: Position | undefined): Promise<void> {
  if (!text.trimStart().startsWith('{')) throw new Error(t('paste.junk'));
  const fragment = await withPositions(parseWorkflow(text.trimStart()));
  if (fragment.nodes.length === 0 && !fragment.notes?.length) throw new Error(t('paste.junk'));
  const { x, y, width, height } = visibleBox();
  addFragment(fragment, pointer ?? { x: x + width / 3, y: y + height / 3 });
}

export async function tidyUp(): Promise<void> {
  const positions = await arrange(currentWorkflow());
  edit((workflow) => moveNodes(workflow, positions));
  await fitView();
}

/** Replaces all of the draft, as one step of undo. */
export async function replaceDraft(workflow: Workflow, message: string): Promise<void> {
  const placed = await withPositions(workflow);
  select([]);
  edit(() => placed);
  toast(message, { label: t('command.undo'), run: () => currentWorkflow() === placed && undo() });
  await fitView();
}

export async function importFile(file: File): Promise<void> {
  await replaceDraft(await readWorkflowFile(file), t('file.imported', { name: file.name }));
}
