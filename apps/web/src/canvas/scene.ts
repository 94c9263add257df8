import {
  AFTER,
  type Analysis,
  INPUTS_ID,
  type PortType,
  type Position,
  parsePortRef,
  portRef,
  type Workflow,
} from '@weir/core';
import { type Edge, type Node, type NodeHandle, Position as Side } from '@xyflow/react';
import { dequal } from 'dequal/lite';
import { type Card, cardsOf, type Mark } from './card.ts';
import { type Box, HEADER_HEIGHT, NOTE_SIZE, rowCenter, type Size, sizeOf } from './geometry.ts';
import { isTerminal, noteId, type Wire, wireId, wiresOf } from './ids.ts';
import { t } from './locales/index.ts';
import { positionsOf } from './positions.ts';

export type CardNode = Node<Card, 'card'> & Size;
export type NoteNode = Node<{ id: string; text: string; mark?: Mark }, 'note'> & Size;
export type SceneNode = CardNode | NoteNode;

export type WireData = { wire: Wire; type: PortType | 'any'; gate: boolean; faulty: boolean; mark?: Mark };
export type WireEdge = Edge<WireData, 'wire'> & { data: WireData };

/** A workflow as React Flow takes it. */
export interface Scene {
  nodes: SceneNode[];
  edges: WireEdge[];
}

export interface SceneOptions {
  editable: boolean;
  /** By the id of a node, note or wire: how it differs from another version. */
  marks?: ReadonlyMap<string, Mark>;
}

export const boxOf = ({ position, width, height }: SceneNode): Box => ({ ...position, width, height });

export const cardTitle = (id: string, { label }: Card): string =>
  isTerminal(id) ? t(id === INPUTS_ID ? 'inputs' : 'outputs') : label || id;

function handlesOf(card: Card, width: number): NodeHandle[] {
  const handle = (id: string, type: NodeHandle['type'], y: number): NodeHandle =>
    type === 'source'
      ? { id, type, position: Side.Right, x: width - 1, y: y - 1, width: 2, height: 2 }
      : { id, type, position: Side.Left, x: -1, y: y - 1, width: 2, height: 2 };
  return [
    ...card.inputs.map(({ name }, row) => handle(name, 'target', rowCenter(card, row))),
    ...card.outputs.map(({ name }, row) => handle(name, 'source', rowCenter(card, row))),
    ...(card.gate ? [handle(AFTER, 'target', HEADER_HEIGHT / 2)] : []),
  ];
}

function cardNode(id: string, data: Card, position: Position): CardNode {
  const size = sizeOf(data);
  return {
    id,
    type: 'card',
    data,
    position,
    ...size,
    measured: size,
    handles: handlesOf(data, size.width),
    ariaLabel: cardTitle(id, data),
  };
}

function wireEdges(
  workflow: Workflow,
  cards: Map<string, Card>,
  { problems }: Analysis,
  { marks }: SceneOptions,
): WireEdge[] {
  const sourceTypes = new Map<string, PortType | 'any'>();
  const targets = new Set<string>();
  for (const [id, { inputs, outputs, gate }] of cards) {
    for (const { name, type } of outputs) sourceTypes.set(portRef(id, name), type);
    for (const { name } of gate ? [gate, ...inputs] : inputs) targets.add(portRef(id, name));
  }
  const faulty = new Set(problems.flatMap(({ edge }) => (edge ? wireId(edge) : [])));

  const edges = new Map<string, WireEdge>();
  for (const wire of wiresOf(workflow)) {
    const type = sourceTypes.get(wire.from);
    // A wire with no node at one end cannot be drawn. The problem list offers to remove it.
    if (!type || !targets.has(wire.to)) continue;
    const [id, from, to] = [wireId(wire), parsePortRef(wire.from), parsePortRef(wire.to)];
    const gate = cards.get(to.node)?.gate?.name === to.port;
    edges.set(id, {
      id,
      type: 'wire',
      source: from.node,
      sourceHandle: from.port,
      target: to.node,
      targetHandle: to.port,
      data: { wire, type, gate, faulty: faulty.has(id), mark: marks?.get(id) },
    });
  }
  return [...edges.values()];
}

/** Whatever is the same as in `previous` keeps its identity, so that React Flow draws only what an edit touched. */
export function buildScene(workflow: Workflow, analysis: Analysis, options: SceneOptions, previous?: Scene): Scene {
  const oldNodes = new Map(previous?.nodes.map((node) => [node.id, node]));
  const oldEdges = new Map(previous?.edges.map((edge) => [edge.id, edge]));
  const cards = cardsOf(workflow, analysis, options.editable);
  const positions = positionsOf(workflow);

  const notes = (workflow.notes ?? []).map((note): SceneNode => {
    const id = noteId(note.id);
    const size = { width: note.width ?? NOTE_SIZE.width, height: note.height ?? NOTE_SIZE.height };
    const data = { id: note.id, text: note.text, mark: options.marks?.get(id) };
    const node: NoteNode = {
      id,
      type: 'note',
      data,
      position: note.position,
      ...size,
      measured: size,
      handles: [],
      zIndex: -1,
      ariaLabel: t('note'),
    };
    const old = oldNodes.get(id);
    return old && dequal(old, node) ? old : node;
  });

  const nodes = [...cards].flatMap(([id, card]): SceneNode | [] => {
    if (isTerminal(id) && card.inputs.length + card.outputs.length === 0) return [];
    card.mark = options.marks?.get(id);
    const position = positions.get(id) ?? { x: 0, y: 0 };
    const old = oldNodes.get(id);
    if (!old || !dequal(old.data, card)) return cardNode(id, card, position);
    return dequal(old.position, position) ? old : { ...old, position };
  });

  const edges = wireEdges(workflow, cards, analysis, options).map((edge) => {
    const old = oldEdges.get(edge.id);
    return old && dequal(old.data, edge.data) ? old : { ...edge, ariaLabel: t('wire', edge.data.wire) };
  });

  const unlessSame = <T>(items: T[], old: T[] | undefined): T[] =>
    old?.length === items.length && items.every((item, index) => item === old[index]) ? old : items;
  return { nodes: unlessSame([...notes, ...nodes], previous?.nodes), edges: unlessSame(edges, previous?.edges) };
}
