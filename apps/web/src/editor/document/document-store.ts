import { FORMAT_VERSION, type Workflow, type WorkflowNode } from '@weir/core';
import { create } from 'zustand';

const UNDO_STEPS = 200;

interface DocumentState {
  /** The open workflow's id on the server. */
  id: string;
  /** What is on screen. Never changed in place, so steps of history share all that they did not touch. */
  workflow: Workflow;
  past: Workflow[];
  future: Workflow[];
  /** The gesture that the latest edit was part of, while it may still go on. */
  gesture?: string;
  /** Set for someone whose role cannot edit. Then no edit has any effect. */
  readOnly?: boolean;
}

export const useDocument = create<DocumentState>(() => ({
  id: '',
  workflow: { format: FORMAT_VERSION, name: '', nodes: [] },
  past: [],
  future: [],
}));

export const currentWorkflow = (): Workflow => useDocument.getState().workflow;

export const useWorkflowNode = (id: string): WorkflowNode | undefined =>
  useDocument(({ workflow }) => workflow.nodes.find((node) => node.id === id));

export function openDocument(id: string, workflow: Workflow): void {
  useDocument.setState({ id, workflow, past: [], future: [], gesture: undefined });
}

/**
 * Changes the workflow, as one step of undo. Consecutive edits that name the same `gesture`, such as the keystrokes in
 * one field, are one step together. The editor ends a gesture when the focus moves or the pointer is pressed.
 */
export function edit(change: (workflow: Workflow) => Workflow, gesture?: string): void {
  const { workflow, past, gesture: ongoing, readOnly } = useDocument.getState();
  if (readOnly) return;
  const changed = change(workflow);
  if (changed === workflow) return;
  const continues = gesture !== undefined && gesture === ongoing;
  useDocument.setState({
    workflow: changed,
    past: continues ? past : [...past, workflow].slice(-UNDO_STEPS),
    future: [],
    gesture,
  });
}

export function endGesture(): void {
  if (useDocument.getState().gesture !== undefined) useDocument.setState({ gesture: undefined });
}

export function undo(): void {
  const { workflow, past, future } = useDocument.getState();
  const previous = past.at(-1);
  if (!previous) return;
  useDocument.setState({
    workflow: previous,
    past: past.slice(0, -1),
    future: [...future, workflow],
    gesture: undefined,
  });
}

export function redo(): void {
  const { workflow, past, future } = useDocument.getState();
  const next = future.at(-1);
  if (!next) return;
  useDocument.setState({ workflow: next, past: [...past, workflow], future: future.slice(0, -1), gesture: undefined });
}
