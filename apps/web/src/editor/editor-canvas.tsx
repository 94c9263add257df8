import { isKind } from '@weir/core';
import { type EdgeChangeset, type NodeChangeset, SelectionMode, useReactFlow } from '@xyflow/react';
import {
  type DragEvent,
  type MouseEvent,
  type ReactNode,
  useCallback,
  useEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { useCan } from '../accounts/session.ts';
import { Canvas } from '../canvas/canvas.tsx';
import type { CanvasActions } from '../canvas/canvas-context.ts';
import { wireId } from '../canvas/ids.ts';
import { moveNodes, type Positions } from '../canvas/positions.ts';
import type { SceneNode, WireEdge } from '../canvas/scene.ts';
import { applySelection, withSelection } from '../canvas/selection.ts';
import { useScene } from '../canvas/use-scene.ts';
import { useAnalysis } from './analysis-store.ts';
import { attachCamera, toCanvas } from './camera.ts';
import { addNodeOfKind } from './commands/add-node.ts';
import { CommandButton } from './commands/command-button.tsx';
import { editNode } from './commands/use-editor-events.ts';
import { openDialog } from './dialogs/dialog-store.ts';
import { edit, useDocument } from './document/document-store.ts';
import { patchConfig } from './document/edit-nodes.ts';
import { updateNote } from './document/edit-notes.ts';
import { disconnect } from './document/edit-wires.ts';
import { KIND_DRAG_TYPE } from './palette.tsx';
import { useView } from './view-store.ts';
import { wireDragging } from './wire-dragging.ts';

const ACTIONS: CanvasActions = {
  setConfig: (id, patch) => edit((workflow) => patchConfig(workflow, id, patch)),
  updateNote: (id, patch) => edit((workflow) => updateNote(workflow, id, patch), `note ${id}`),
  insertNode: (into, at) => openDialog({ name: 'add', destination: { into, at } }),
  removeWire: (wire) => edit((workflow) => disconnect(workflow, [wireId(wire)])),
};

const TOOLS = (
  <>
    <span className="mx-0.5 my-1.5 border-l" />
    <CommandButton id="tidy" />
    <CommandButton id="addNote" />
  </>
);
const MULTI_SELECT_KEYS = ['Shift', 'Meta', 'Control'];

const onEdgesChange = (changes: EdgeChangeset<WireEdge>): void =>
  useView.setState(({ selectedWires }) => ({ selectedWires: applySelection(selectedWires, changes) }));

const onNodeDoubleClick = (event: MouseEvent, { id }: SceneNode): unknown =>
  (event.target as Element).closest('.nodrag') ?? editNode(id);

function onDoubleClick({ target, clientX: x, clientY: y }: MouseEvent): void {
  if ((target as Element).matches('.react-flow__pane'))
    openDialog({ name: 'add', destination: { at: toCanvas({ x, y }) } });
}

function onDragOver(event: DragEvent): void {
  if (event.dataTransfer.types.includes(KIND_DRAG_TYPE)) event.preventDefault();
}

function onDrop({ dataTransfer, clientX: x, clientY: y }: DragEvent): void {
  const kind = dataTransfer.getData(KIND_DRAG_TYPE);
  if (isKind(kind)) addNodeOfKind(kind, { at: toCanvas({ x, y }) });
}

/** A drag reaches the document only when it ends: it is then one step of undo, one analysis and one save. */
function useNodeChanges(): [dragged: Positions | undefined, (changes: NodeChangeset<SceneNode>) => void] {
  const [dragged, setDragged] = useState<Positions>();
  const wasDragging = useRef(false);
  const onNodesChange = useCallback((changes: NodeChangeset<SceneNode>) => {
    const { selectedNodes } = useView.getState();
    const selected = applySelection(selectedNodes, changes);
    if (selected !== selectedNodes) useView.setState({ selectedNodes: selected });

    const moves = changes.getByType('position');
    if (moves.length === 0) return;
    const positions: Positions = new Map(moves.flatMap(({ id, position }) => (position ? [[id, position]] : [])));
    const isDragging = moves.some(({ dragging }) => dragging);
    // A move with no drag before it comes from the arrow keys, and a run of those is one gesture.
    if (!isDragging) edit((workflow) => moveNodes(workflow, positions), wasDragging.current ? undefined : 'arrow keys');
    wasDragging.current = isDragging;
    setDragged(isDragging ? positions : undefined);
  }, []);
  return [dragged, onNodesChange];
}

export function EditorCanvas(): ReactNode {
  const flow = useReactFlow<SceneNode, WireEdge>();
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    attachCamera({ flow, element: element.current as HTMLElement });
    return () => attachCamera(undefined);
  }, [flow]);

  const editable = useCan('editor');
  const scene = useScene(
    useDocument(({ workflow }) => workflow),
    useAnalysis(),
    { editable },
  );
  const selectedNodes = useView((view) => view.selectedNodes);
  const selectedWires = useView((view) => view.selectedWires);
  const [dragged, onNodesChange] = useNodeChanges();
  const resting = useMemo(() => withSelection(scene.nodes, selectedNodes), [scene.nodes, selectedNodes]);
  const edges = useMemo(() => withSelection(scene.edges, selectedWires), [scene.edges, selectedWires]);
  const nodes = dragged
    ? resting.map((node) =>
        dragged.has(node.id) ? { ...node, position: dragged.get(node.id) ?? node.position } : node,
      )
    : resting;

  return (
    <div ref={element} className="size-full">
      <Canvas
        scene={scene}
        nodes={nodes}
        edges={edges}
        showsRun
        actions={editable ? ACTIONS : undefined}
        tools={editable && TOOLS}
        nodesDraggable={editable}
        selectionMode={SelectionMode.Partial}
        multiSelectionKeyCode={MULTI_SELECT_KEYS}
        onNodesChange={onNodesChange}
        onEdgesChange={onEdgesChange}
        onNodeDoubleClick={onNodeDoubleClick}
        onDoubleClick={editable ? onDoubleClick : undefined}
        onDragOver={onDragOver}
        onDrop={onDrop}
        {...wireDragging}
      />
    </div>
  );
}
