import { AFTER, type InputPort, type Position } from '@weir/core';
import type { Connection, FinalConnectionState, OnConnectStartParams, ReactFlowProps } from '@xyflow/react';
import type { Card } from '../canvas/card.ts';
import { type Wire, wireId } from '../canvas/ids.ts';
import { t } from '../canvas/locales/index.ts';
import { cardTitle, type SceneNode, type WireEdge } from '../canvas/scene.ts';
import { type Judge, judgeWiresFrom, typeName, type WireEnd, wireBetween } from '../canvas/wire-rules.ts';
import { useWiring } from '../canvas/wiring-store.ts';
import { toastError } from '../ui/toast.tsx';
import { useAnalysis } from './analysis-store.ts';
import { sceneNodes, toCanvas } from './camera.ts';
import { openDialog } from './dialogs/dialog-store.ts';
import { currentWorkflow, edit } from './document/document-store.ts';
import { findNode } from './document/edit-nodes.ts';
import { connect, disconnect, reconnect } from './document/edit-wires.ts';
import { portsByPreference } from './document/fit.ts';

/** The wire whose end was picked up, where the drag began on one. */
let lifted: Wire | undefined;

function cardOf(id: string | null | undefined): Card | undefined {
  const node = sceneNodes().find((found) => found.id === id);
  return node?.type === 'card' ? node.data : undefined;
}

function portOf(id: string | null, side: WireEnd['side'], name: string | null | undefined): InputPort | undefined {
  const card = cardOf(id);
  if (side === 'target' && name === AFTER && card?.gate) return card.gate;
  return card?.[side === 'source' ? 'outputs' : 'inputs'].find((port) => port.name === name);
}

const opposite = (side: WireEnd['side']): WireEnd['side'] => (side === 'source' ? 'target' : 'source');

function onConnectStart(_: unknown, { nodeId: node, handleId, handleType: side }: OnConnectStartParams): void {
  const port = side && portOf(node, side, handleId);
  if (!node || !side || !port) return;
  const start = { node, side, port };
  useWiring.setState({ wiring: { start, judge: judgeWiresFrom(currentWorkflow(), start) } });
}

function isValidConnection({ source, sourceHandle, target, targetHandle }: Connection | WireEdge): boolean {
  const { wiring } = useWiring.getState();
  if (!wiring) return false;
  const [node, name] = wiring.start.side === 'source' ? [target, targetHandle] : [source, sourceHandle];
  const port = portOf(node, opposite(wiring.start.side), name);
  return port !== undefined && !wiring.judge(node, port);
}

/** Wires `start` to the first of `ports` that can take it, or says why none can. */
function land(start: WireEnd, judge: Judge, node: string, ports: InputPort[], old: Wire | undefined): void {
  const port = ports.find((candidate) => !judge(node, candidate));
  if (port) {
    const [wire, analysis] = [wireBetween(start, node, port.name), useAnalysis.getState()];
    edit((workflow) =>
      old ? reconnect(workflow, analysis.ports, old, wire) : connect(workflow, analysis.ports, wire),
    );
  } else if (node !== start.node) {
    const noPort = t('refused.noPort', { node: cardTitle(node, cardOf(node) as Card), type: typeName(start.port) });
    toastError((ports[0] && judge(node, ports[0])?.message) ?? noPort);
  }
}

function onConnectEnd(event: MouseEvent | TouchEvent, { toHandle }: FinalConnectionState): void {
  const [{ wiring }, old] = [useWiring.getState(), lifted];
  useWiring.setState({ wiring: undefined });
  lifted = undefined;
  if (!wiring) return;

  const { start, judge } = wiring;
  const side = opposite(start.side);
  const { clientX: x, clientY: y } = 'changedTouches' in event ? (event.changedTouches[0] as Touch) : event;
  const under = document.elementFromPoint(x, y);
  const body = under?.closest<HTMLElement>('.react-flow__node-card')?.dataset.id;
  // The `after` port lies beside the title, where people aim to mean the node. It counts only when it is hit.
  const isAimed = toHandle?.type === side && (toHandle.id !== AFTER || !body || under?.matches('.react-flow__handle'));
  const aimed = isAimed && portOf(toHandle.nodeId, side, toHandle.id);

  if (aimed) land(start, judge, toHandle.nodeId, [aimed], old);
  else if (body)
    land(start, judge, body, portsByPreference(cardOf(body) as Card, findNode(currentWorkflow(), body), side), old);
  else if (under?.closest('.react-flow__pane')) dropOnCanvas(start, toCanvas({ x, y }), old);
}

function dropOnCanvas(start: WireEnd, at: Position, old: Wire | undefined): void {
  if (old) edit((workflow) => disconnect(workflow, [wireId(old)]));
  else openDialog({ name: 'add', destination: { start, at } });
}

/** Every way that a dragged wire can end is decided in `onConnectEnd`, so that each is one edit. */
export const wireDragging = {
  onConnectStart,
  onConnectEnd,
  isValidConnection,
  onReconnectStart(_, edge) {
    lifted = edge.data.wire;
  },
  // React Flow offers to move an edge's ends only where this is given.
  onReconnect() {},
  connectOnClick: false,
  connectionRadius: 18,
  connectionDragThreshold: 4,
  reconnectRadius: 14,
} satisfies ReactFlowProps<SceneNode, WireEdge>;
