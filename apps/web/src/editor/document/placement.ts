import type { Position, Workflow } from '@weir/core';
import { type Box, NODE_WIDTH } from '../../canvas/geometry.ts';
import { COLUMN_GAP } from '../../canvas/layout.ts';
import { moveNodes, positionsOf, rounded } from '../../canvas/positions.ts';

/** Room for a typical node, with its run status above it. */
const CLEARANCE = { x: 16, y: 40, height: 110 };

/** `wanted`, or the first place below it where a new node would cover nothing. */
export function freeSpot(boxes: Box[], wanted: Position): Position {
  const inColumn = boxes.filter(
    ({ x, width }) => x < wanted.x + NODE_WIDTH + CLEARANCE.x && wanted.x < x + width + CLEARANCE.x,
  );
  let { y } = wanted;
  for (const box of inColumn.sort((a, b) => a.y - b.y)) {
    if (box.y < y + CLEARANCE.height + CLEARANCE.y) y = Math.max(y, box.y + box.height + CLEARANCE.y);
  }
  return rounded({ x: wanted.x, y });
}

/** Where `id` is too near for a new node to fit at `x`, moves it to the right, with all that lies beyond it. */
export function makeRoom(workflow: Workflow, x: number, id: string): Workflow {
  const positions = positionsOf(workflow);
  const from = positions.get(id)?.x ?? Infinity;
  const shift = x + NODE_WIDTH + COLUMN_GAP - from;
  if (shift <= 0) return workflow;
  const beyond = [...positions].flatMap(([other, at]): [string, Position][] =>
    at && at.x >= from ? [[other, { x: at.x + shift, y: at.y }]] : [],
  );
  return moveNodes(workflow, new Map(beyond));
}
