import { analyze, type Workflow } from '@weir/core';
import { ReactFlowProvider } from '@xyflow/react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { ErrorState, Spinner } from '../ui/states.tsx';
import { Canvas } from './canvas.tsx';
import type { Mark } from './card.ts';
import { withPositions } from './layout.ts';
import { applySelection, withSelection } from './selection.ts';
import { useScene } from './use-scene.ts';

interface WorkflowCanvasProps {
  /** Keep its identity between renders. It needs no positions. */
  workflow: Workflow;
  /** Left out, the canvas keeps its own selection. */
  selected?: string;
  /** A node's id, `$inputs` or `$outputs`; nothing when the selection is cleared. */
  onSelect?: (id: string | undefined) => void;
  /** Draws a difference between versions, instead of the run that the run store holds. */
  marks?: ReadonlyMap<string, Mark>;
}

function PlacedCanvas({ workflow, selected, onSelect, marks }: WorkflowCanvasProps): ReactNode {
  const analysis = useMemo(() => ({ ports: analyze(workflow).ports, problems: [] }), [workflow]);
  const scene = useScene(workflow, analysis, { editable: false, marks });
  const [own, setOwn] = useState(selected);
  const [given, setGiven] = useState(selected);
  if (selected !== given) {
    setGiven(selected);
    setOwn(selected);
  }
  const ids = useMemo(() => (own ? [own] : []), [own]);
  const nodes = useMemo(() => withSelection(scene.nodes, ids), [scene.nodes, ids]);
  return (
    <Canvas
      scene={scene}
      nodes={nodes}
      edges={scene.edges}
      showsRun={!marks}
      nodesDraggable={false}
      nodesConnectable={false}
      selectionKeyCode={null}
      multiSelectionKeyCode={null}
      onNodesChange={(changes) => {
        const id = applySelection(ids, changes).at(-1);
        if (id === own) return;
        setOwn(id);
        onSelect?.(id);
      }}
    />
  );
}

/** A workflow to look at and not to change: a past run's, or a version's. It fills its parent, which needs a height. */
export function WorkflowCanvas({ workflow, ...rest }: WorkflowCanvasProps): ReactNode {
  const [placed, setPlaced] = useState<{ workflow?: Workflow; error?: unknown }>({});
  useEffect(() => {
    let isCurrent = true;
    withPositions(workflow).then(
      (result) => isCurrent && setPlaced({ workflow: result }),
      (error) => isCurrent && setPlaced({ error }),
    );
    return () => {
      isCurrent = false;
    };
  }, [workflow]);
  if (placed.error) return <ErrorState className="h-full" error={placed.error} />;
  if (!placed.workflow) return <Spinner />;
  return (
    <ReactFlowProvider>
      <PlacedCanvas workflow={placed.workflow} {...rest} />
    </ReactFlowProvider>
  );
}
