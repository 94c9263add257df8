import type { Position } from '@weir/core';
import type { ReactFlowInstance } from '@xyflow/react';
import { FIT_VIEW } from '../canvas/canvas.tsx';
import { type Box, boundsOf } from '../canvas/geometry.ts';
import { boxOf, type SceneNode, type WireEdge } from '../canvas/scene.ts';

const READABLE_ZOOM = 0.8;
/** Keeps what is revealed clear of the canvas's edges and its controls. */
const MARGIN_PX = 24;

type Flow = ReactFlowInstance<SceneNode, WireEdge>;

/** The editor's canvas, for commands that run outside React. */
let view: { flow: Flow; element: HTMLElement } | undefined;
export function attachCamera(attached: typeof view): void {
  view = attached;
}

/** React Flow takes in an edit one render later, and draws it in the next. */
const afterRedraw = (): Promise<unknown> =>
  new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));

export const toCanvas = (screen: Position): Position => view?.flow.screenToFlowPosition(screen) ?? screen;

export function visibleBox(): Box {
  const { left = 0, top = 0, right = 0, bottom = 0 } = view?.element.getBoundingClientRect() ?? {};
  const [start, end] = [
    toCanvas({ x: left + MARGIN_PX, y: top + MARGIN_PX }),
    toCanvas({ x: right - MARGIN_PX, y: bottom - MARGIN_PX }),
  ];
  return { ...start, width: end.x - start.x, height: end.y - start.y };
}

export const sceneNodes = (): SceneNode[] => view?.flow.getNodes() ?? [];

export function boxOfNode(id: string | undefined): Box | undefined {
  const node = id === undefined ? undefined : view?.flow.getNode(id);
  return node && boxOf(node);
}

export async function fitView(): Promise<void> {
  await afterRedraw();
  await view?.flow.fitView(FIT_VIEW);
}

export const zoomIn = (): unknown => view?.flow.zoomIn();
export const zoomOut = (): unknown => view?.flow.zoomOut();

/** Moves the view as little as will show these nodes. With `readable`, it also zooms in from afar. */
export async function reveal(ids: string[], { readable = false } = {}): Promise<void> {
  await afterRedraw();
  const boxes = ids.flatMap((id) => boxOfNode(id) ?? []);
  if (!view || boxes.length === 0) return;
  const [box, visible, { x, y, zoom }] = [boundsOf(boxes), visibleBox(), view.flow.getViewport()];
  if (readable && zoom < READABLE_ZOOM / 2) {
    await view.flow.setCenter(box.x + box.width / 2, box.y + box.height / 2, { zoom: READABLE_ZOOM });
    return;
  }
  const overhang = (axis: 'x' | 'y', size: 'width' | 'height'): number =>
    Math.min(box[axis] - visible[axis], Math.max(0, box[axis] + box[size] - visible[axis] - visible[size]));
  await view.flow.setViewport({ x: x - overhang('x', 'width') * zoom, y: y - overhang('y', 'height') * zoom, zoom });
}

/** Shows a node and gives it the keyboard, unless a field has taken that meanwhile. */
export async function focusNode(id: string): Promise<void> {
  const holder = document.activeElement;
  await reveal([id], { readable: true });
  const find = (): HTMLElement | null | undefined =>
    view?.element.querySelector(`.react-flow__node[data-id="${CSS.escape(id)}"]`);
  if (!find()) await afterRedraw();
  const now = document.activeElement;
  if (now === holder || !now?.closest('[data-inspector], [role=dialog], input')) find()?.focus({ preventScroll: true });
}
