import './canvas.css';
import {
  Background,
  type FitViewOptions,
  getViewportForBounds,
  Panel,
  ReactFlow,
  type ReactFlowProps,
  useNodesStore,
  useReactFlow,
  useReactFlowStoreApi,
  useViewportStore,
  type Viewport,
} from '@xyflow/react';
import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { memo, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { IconButton } from '../ui/button.tsx';
import { type CanvasActions, CanvasContext, type Detail } from './canvas-context.ts';
import { CardNodeView } from './card-node.tsx';
import { DraggedWire } from './dragged-wire.tsx';
import { boundsOf } from './geometry.ts';
import { useT } from './locales/index.ts';
import { Minimap } from './minimap.tsx';
import { NoteNodeView } from './note-node.tsx';
import { boxOf, type Scene, type SceneNode, type WireEdge } from './scene.ts';
import { WireEdgeView } from './wire-edge.tsx';

const NODE_TYPES = { card: CardNodeView, note: NoteNodeView };
const EDGE_TYPES = { wire: WireEdgeView };

const MIN_ZOOM = 0.02;
export const FIT_VIEW = { padding: { x: '20px', y: '72px' }, maxZoom: 1 } satisfies FitViewOptions;
/** Up to this many nodes are cheap enough to draw in full at any zoom, on screen or off. */
const FEW_NODES = 40;

const detailAt = (zoom: number): Detail => (zoom >= 0.45 ? 'full' : zoom >= 0.18 ? 'name' : 'box');

const ViewControls = memo(function ViewControls({ children }: { children: ReactNode }): ReactNode {
  const t = useT();
  const flow = useReactFlow();
  return (
    <Panel position="bottom-left" className="card m-3 flex p-0.5">
      <IconButton icon={ZoomOut} label={t('zoomOut')} onClick={() => flow.zoomOut()} />
      <IconButton icon={ZoomIn} label={t('zoomIn')} onClick={() => flow.zoomIn()} />
      <IconButton icon={Maximize} label={t('fitView')} onClick={() => flow.fitView(FIT_VIEW)} />
      {children}
    </Panel>
  );
});

interface CanvasProps extends ReactFlowProps<SceneNode, WireEdge> {
  /** As the document has it. `nodes` and `edges` add the selection and a drag in progress. */
  scene: Scene;
  showsRun: boolean;
  actions?: CanvasActions;
  /** Further buttons, beside the zoom controls. */
  tools?: ReactNode;
}

function Flow({ scene, showsRun, actions, tools, onReconnect, children, ...flowProps }: CanvasProps): ReactNode {
  const t = useT();
  // React Flow holds the earlier nodes for one more render, and thousands must not be drawn in full as they go.
  const isLarge = useNodesStore(({ nodes }) => nodes.length > FEW_NODES) || scene.nodes.length > FEW_NODES;
  const detail = useViewportStore(({ transform: [, , zoom] }) => (isLarge ? detailAt(zoom) : 'full'));
  const settings = useMemo(() => ({ detail, showsRun, actions }), [detail, showsRun, actions]);
  const ariaLabels = useMemo(
    () => ({
      'node.a11yDescription.default': t('nodeKeys'),
      'node.a11yDescription.keyboardDisabled': t('nodeKeys'),
      'node.a11yDescription.ariaLiveMessage': (to: { x: number; y: number }) => t('moved', to),
    }),
    [t],
  );

  return (
    <CanvasContext value={settings}>
      <ReactFlow
        aria-label={t('canvas')}
        ariaLabelConfig={ariaLabels}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        connectionLineComponent={DraggedWire}
        minZoom={MIN_ZOOM}
        maxZoom={2}
        onlyRenderVisibleElements={isLarge && detail === 'full'}
        onReconnect={detail === 'full' ? onReconnect : undefined}
        // They would all come before the first node. By keyboard, a wire is reached from either of its nodes.
        edgesFocusable={false}
        elevateNodesOnSelect={false}
        zoomOnDoubleClick={false}
        deleteKeyCode={null}
        {...flowProps}
      >
        {detail === 'full' && <Background gap={20} size={1.6} color="var(--color-line-strong)" />}
        <ViewControls>{tools}</ViewControls>
        {/* A small workflow that is only looked at fits its pane, where a map would just cover a node. */}
        {(actions || isLarge) && (
          <Panel position="bottom-right" className="mr-3 mb-6">
            <Minimap nodes={scene.nodes} />
          </Panel>
        )}
        {children}
      </ReactFlow>
    </CanvasContext>
  );
}

/** React Flow, drawn Weir's way. It fills its parent, and needs a `ReactFlowProvider` around it. */
export function Canvas(props: CanvasProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const { optionsStore } = useReactFlowStoreApi();
  const [openingNodes] = useState(props.scene.nodes);
  const [viewport, setViewport] = useState<Viewport>();
  useLayoutEffect(() => {
    // React Flow measures each node as it mounts, even one whose size and handles it was given. That would draw all of
    // them twice, and lose the handles of a distant node, which has no elements for them.
    optionsStore.setState({ updateNodeInternals() {} });
    // Fitted before anything is drawn, a large workflow is never drawn in full for nothing.
    const { clientWidth, clientHeight } = frame.current as HTMLElement;
    const bounds = boundsOf(openingNodes.map(boxOf));
    setViewport(getViewportForBounds(bounds, clientWidth, clientHeight, MIN_ZOOM, FIT_VIEW.maxZoom, FIT_VIEW.padding));
  }, [optionsStore, openingNodes]);
  return (
    <div ref={frame} className="size-full">
      {viewport && <Flow defaultViewport={viewport} {...props} />}
    </div>
  );
}
