import { type Position, parsePortRef } from '@weir/core';
import type { Card } from './card.ts';
import { PREVIEW_HEIGHT, rowCenter, sizeOf } from './geometry.ts';
import { isTerminal, type Wire } from './ids.ts';
import type { Positions } from './positions.ts';

/** Moving a node bends its own wires, which may then pass under another. A few rounds settle the usual cases. */
const ROUNDS = 4;
const STEPS = 24;
const CLEARANCE = 12;
const LONGEST_MOVE = 160;

/** Points along a wire that runs to the right, on the curve that React Flow draws. */
export function pointsOf({ from, to }: Wire, cards: Map<string, Card>, positions: Positions): Position[] {
  const [start, end] = [from, to].map((ref, isTarget) => {
    const { node, port } = parsePortRef(ref);
    const [card, at] = [cards.get(node), positions.get(node)];
    if (!card || !at) return undefined;
    const row = (isTarget ? card.inputs : card.outputs).findIndex(({ name }) => name === port);
    return { x: at.x + (isTarget ? 0 : sizeOf(card).width), y: at.y + rowCenter(card, row) };
  });
  if (!start || !end || end.x <= start.x) return [];
  return Array.from({ length: STEPS - 1 }, (_, step) => {
    const t = (step + 1) / STEPS;
    return {
      x: start.x + (end.x - start.x) * (1.5 * t * (1 - t) + t ** 3),
      y: start.y + (end.y - start.y) * t * t * (3 - 2 * t),
    };
  });
}

/** The shortest move, up or down, that leaves none of the heights between `top` and `bottom`. */
function moveToClear(top: number, bottom: number, heights: number[]): number {
  const moves = heights.flatMap((y) => [Math.floor(y - CLEARANCE - bottom), Math.ceil(y + CLEARANCE - top)]);
  const isClear = (move: number): boolean => heights.every((y) => y <= top + move || y >= bottom + move);
  return [0, ...moves.sort((a, b) => Math.abs(a) - Math.abs(b))].find(isClear) ?? 0;
}

/**
 * dagre leaves a lane for a long wire, but the wire is drawn as one curve and cuts the corner. This moves each node
 * that would hide a wire, itself or with its run preview, and pushes the rest of its column along.
 */
export function movedOffWires(laidOut: Positions, cards: Map<string, Card>, wires: Wire[]): Positions {
  const positions = new Map([...laidOut].map(([id, at]) => [id, { ...at }]));
  const rightToLeft = [...positions].filter(([id]) => !isTerminal(id)).sort(([, a], [, b]) => b.x - a.x);
  const trace = (): Position[] => wires.flatMap((wire) => pointsOf(wire, cards, positions));
  let points = trace();
  for (let round = 0; round < ROUNDS; round++) {
    for (const [id, { x, y }] of rightToLeft) {
      const { width, height } = sizeOf(cards.get(id) as Card);
      const passing = points.filter((at) => at.x > x && at.x < x + width).map((at) => at.y);
      const move = moveToClear(y, y + height + PREVIEW_HEIGHT, passing);
      // A node that went further would leave a tall, sparse drawing, which is worse than a hidden stretch of wire.
      if (move === 0 || Math.abs(move) > LONGEST_MOVE) continue;
      for (const [, other] of rightToLeft) if (other.x === x && (other.y - y) * move >= 0) other.y += move;
      points = trace();
    }
  }
  return positions;
}
