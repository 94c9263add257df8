import { analyze, INPUTS_ID, type Position, parsePortRef, portRef, type Workflow } from '@weir/core';
import { type Card, cardsOf } from './card.ts';
import { movedOffWires } from './clear-wires.ts';
import { type Box, boundsOf, type Size, sizeOf } from './geometry.ts';
import { isTerminal, OUTPUTS_ID, wiresOf } from './ids.ts';
import { configOf } from './node-config.ts';
import { moveNodes, type Positions, positionsOf } from './positions.ts';

export const COLUMN_GAP = 48;
/** Leaves room for a run's status above a node, and its preview below. */
const ROW_GAP = 96;
/** dagre routes wires around nodes, but it recurses and takes seconds beyond this many nodes and wires. */
const DAGRE_LIMIT = 300;

type Link = [source: string, target: string];

/** Pairs of nodes, upper first, that feed a merge in the order of its ports, so that their wires do not cross. */
function stackedPairs({ nodes, edges = [] }: Workflow): Link[] {
  const sources = new Map(edges.map(({ from, to }) => [to, parsePortRef(from).node]));
  // A node takes its place from one merge only, since two could ask for opposite orders.
  const claimed = new Set<string>();
  return nodes.flatMap((node) => {
    if (node.kind !== 'CONTROL_MERGE') return [];
    const ports = configOf(node).inputs as string[];
    const stack = ports
      .flatMap((port) => sources.get(portRef(node.id, port)) ?? [])
      .filter((id) => !claimed.has(id) && claimed.add(id));
    return stack.slice(1).map((id, index): Link => [stack[index] as string, id]);
  });
}

async function layered(sizes: Map<string, Size>, links: Link[], stacked: Link[]): Promise<Positions> {
  const { graphlib, layout } = await import('@dagrejs/dagre');
  const graph = new graphlib.Graph().setGraph({
    rankdir: 'LR',
    ranksep: COLUMN_GAP,
    nodesep: ROW_GAP,
    edgesep: ROW_GAP,
  });
  // dagre keeps its nodes in plain objects, where an id such as `constructor` is already taken.
  const key = (id: string): string => `:${id}`;
  for (const [id, size] of sizes) graph.setNode(key(id), { ...size });
  for (const [source, target] of links) graph.setEdge(key(source), key(target), {});
  layout(graph, {
    useDynamic: false,
    constraints: stacked.map(([upper, lower]) => ({ left: key(upper), right: key(lower) })),
  });
  return new Map(
    [...sizes].map(([id, { width, height }]) => {
      const { x, y } = graph.node(key(id));
      return [id, { x: x - width / 2, y: y - height / 2 }];
    }),
  );
}

/** Sources before their targets, along the rows of a grid that is shaped like a screen. Linear at any size. */
function gridded(sizes: Map<string, Size>, links: Link[]): Positions {
  const targets = new Map([...sizes.keys()].map((id) => [id, [] as string[]]));
  const waiting = new Map<string, number>();
  for (const [source, target] of links) {
    targets.get(source)?.push(target);
    waiting.set(target, (waiting.get(target) ?? 0) + 1);
  }
  const order = new Set([...sizes.keys()].filter((id) => !waiting.has(id)));
  for (const id of order) {
    for (const target of targets.get(id) ?? []) {
      waiting.set(target, (waiting.get(target) ?? 0) - 1);
      if (waiting.get(target) === 0) order.add(target);
    }
  }
  const columns = Math.ceil(Math.sqrt(sizes.size) * 1.1);
  const positions: Positions = new Map();
  let [x, y, rowHeight] = [0, 0, 0];
  // Nodes in a cycle never become ready, and come last.
  for (const id of new Set([...order, ...sizes.keys()])) {
    const { width, height } = sizes.get(id) as Size;
    positions.set(id, { x, y });
    [x, rowHeight] = [x + width + COLUMN_GAP, Math.max(rowHeight, height)];
    if (positions.size % columns === 0) [x, y, rowHeight] = [0, y + rowHeight + ROW_GAP, 0];
  }
  return positions;
}

const cardsIn = (workflow: Workflow): Map<string, Card> => cardsOf(workflow, analyze(workflow), true);
const sizesOf = (cards: Map<string, Card>): Map<string, Size> =>
  new Map([...cards].map(([id, card]) => [id, sizeOf(card)]));

/** The terminals' places: left and right of everything else, and half way down. */
function beside(boxes: Box[], sizes: Map<string, Size>): Positions {
  const { x, y, width, height } = boxes.length > 0 ? boundsOf(boxes) : { x: 0, y: 0, width: 600, height: 0 };
  const [inputs, outputs] = [sizes.get(INPUTS_ID) as Size, sizes.get(OUTPUTS_ID) as Size];
  return new Map([
    [INPUTS_ID, { x: x - COLUMN_GAP - inputs.width, y: y + (height - inputs.height) / 2 }],
    [OUTPUTS_ID, { x: x + width + COLUMN_GAP, y: y + (height - outputs.height) / 2 }],
  ]);
}

const boxesAt = (positions: Iterable<[string, Position | undefined]>, sizes: Map<string, Size>): Box[] =>
  [...positions].flatMap(([id, position]) => (position ? { ...position, ...(sizes.get(id) as Size) } : []));

/** A place for every node and terminal, flowing left to right. */
export async function arrange(workflow: Workflow): Promise<Positions> {
  const [cards, wires] = [cardsIn(workflow), wiresOf(workflow)];
  const sizes = sizesOf(cards);
  const links = wires
    .map(({ from, to }): Link => [parsePortRef(from).node, parsePortRef(to).node])
    .filter((link) => link.every((id) => sizes.has(id)));
  const linked = new Set(links.flat());
  const placed = new Map([...sizes].filter(([id]) => !isTerminal(id) || linked.has(id)));
  const isSmall = placed.size > 0 && placed.size + links.length <= DAGRE_LIMIT;
  const positions = isSmall
    ? movedOffWires(await layered(placed, links, stackedPairs(workflow)), cards, wires)
    : gridded(placed, links);
  return new Map([...beside(boxesAt(positions, sizes), sizes), ...positions]);
}

/** Places whatever a file gave no position. What has one keeps it, and the rest goes below. */
export async function withPositions(workflow: Workflow): Promise<Workflow> {
  const given = positionsOf(workflow);
  const missing = new Set([...given.keys()].filter((id) => !given.get(id)));
  if (missing.size === 0) return workflow;
  const sizes = sizesOf(cardsIn(workflow));
  const boxes = boxesAt(given, sizes);
  const onlyTerminals = [...missing].every(isTerminal);
  const found = onlyTerminals ? beside(boxes, sizes) : await arrange(workflow);
  const taken = boundsOf(boxes);
  const drop = onlyTerminals || boxes.length === 0 ? 0 : taken.y + taken.height + ROW_GAP;
  const placed = [...found].filter(([id]) => missing.has(id));
  return moveNodes(workflow, new Map(placed.map(([id, { x, y }]) => [id, { x, y: y + drop }])));
}
