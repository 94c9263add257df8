import type { Workflow } from '@weir/core';
import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';
import { isNoteId, isTerminal, noteId, wireId, wiresOf } from '../canvas/ids.ts';
import { useDocument } from './document/document-store.ts';

export interface FocusRequest {
  /** A node's id, `$inputs` or `$outputs`; nothing for the workflow's own settings. */
  node?: string;
  /** A setting (`prompt`), a node's own field (`each`, `id`) or a terminal's port; nothing for the main setting. */
  field?: string;
}

export type RunMode = 'real' | 'dry';

interface ViewState {
  /** Ids on the canvas: nodes, terminals and notes. */
  selectedNodes: string[];
  selectedWires: string[];
  /** Closed, the palette is a strip of icons. */
  paletteOpen: boolean;
  inspectorOpen: boolean;
  problemsOpen: boolean;
  /** Requests wait here, since what answers them may not have loaded yet. */
  focusRequest?: FocusRequest;
  runRequest?: RunMode;
}

/** How the open workflow is being looked at. None of this is saved or undone. */
export const useView = create<ViewState>(() => ({
  selectedNodes: [],
  selectedWires: [],
  paletteOpen: true,
  inspectorOpen: true,
  problemsOpen: false,
}));

export function select(selectedNodes: string[], selectedWires: string[] = []): void {
  useView.setState({ selectedNodes, selectedWires });
}

const WIDE_WINDOW_PX = 1600;

let runOnOpening: { workflowId: string; mode: RunMode } | undefined;

/** Asks for a run of a workflow that is about to be opened. No other workflow can take the request. */
export function requestRunOnOpening(workflowId: string, mode: RunMode): void {
  runOnOpening = { workflowId, mode };
}

/** A laptop's screen has room for the palette's names only while the workflow is small. */
export function resetView(workflowId: string, { nodes }: Workflow): void {
  useView.setState({
    selectedNodes: [],
    selectedWires: [],
    problemsOpen: false,
    focusRequest: undefined,
    runRequest: runOnOpening?.workflowId === workflowId ? runOnOpening.mode : undefined,
    paletteOpen: nodes.length < 3 || innerWidth >= WIDE_WINDOW_PX,
  });
  runOnOpening = undefined;
}

/** The one selected node or terminal (`$inputs`, `$outputs`). With none, several or a note: nothing. */
export const useInspected = (): string | undefined =>
  useView(({ selectedNodes: [id, other] }) => (id && !other && !isNoteId(id) ? id : undefined));

/** Selects a node, and asks the inspector to put the cursor in one of its fields. */
export function focusField(focusRequest: FocusRequest): void {
  select(focusRequest.node ? [focusRequest.node] : []);
  useView.setState({ focusRequest, inspectorOpen: true });
}

/** Asks the run bar to start a run, as its buttons do. */
export const requestRun = (runRequest: RunMode): void => useView.setState({ runRequest });

function useRequest<Key extends 'focusRequest' | 'runRequest'>(
  key: Key,
  answer: (request: NonNullable<ViewState[Key]>) => void,
): void {
  const pending = useView((view) => view[key]);
  const onRequest = useEffectEvent(answer);
  useEffect(() => {
    if (!pending || useView.getState()[key] !== pending) return;
    useView.setState({ [key]: undefined });
    onRequest(pending);
  }, [key, pending]);
}

/** Answers each `focusField` once, after the selection has been drawn. */
export const useFocusRequest = (answer: (request: FocusRequest) => void): void => useRequest('focusRequest', answer);

/** Answers each `requestRun` once. */
export const useRunRequest = (answer: (mode: RunMode) => void): void => useRequest('runRequest', answer);

// The selection follows a node through a rename, and lets go of whatever an edit or an undo has removed.
useDocument.subscribe(({ workflow }, { workflow: before }) => {
  const { selectedNodes, selectedWires } = useView.getState();
  if (workflow === before || selectedNodes.length + selectedWires.length === 0) return;
  const present = new Set([
    ...workflow.nodes.map(({ id }) => id),
    ...(workflow.notes ?? []).map(({ id }) => noteId(id)),
    ...(selectedWires.length > 0 ? wiresOf(workflow).map(wireId) : []),
  ]);
  const isPresent = (id: string): boolean => present.has(id) || isTerminal(id);
  if ([...selectedNodes, ...selectedWires].every(isPresent)) return;
  const renamed = (id: string): string | undefined =>
    workflow.nodes.length === before.nodes.length
      ? workflow.nodes[before.nodes.findIndex((node) => node.id === id)]?.id
      : undefined;
  select(
    selectedNodes.flatMap((id) => (isPresent(id) ? id : (renamed(id) ?? []))),
    selectedWires.filter(isPresent),
  );
});
