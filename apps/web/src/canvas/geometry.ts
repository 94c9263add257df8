import type { Position } from '@weir/core';
import type { Card } from './card.ts';
import { isTerminal } from './ids.ts';

// A card's size follows from its content alone, so nothing is ever measured. `canvas.css` draws to these figures.
export const NODE_WIDTH = 184;
const TERMINAL_WIDTH = 116;
export const HEADER_HEIGHT = 48;
const ROW_HEIGHT = 24;
const SUMMARY_HEIGHT = 28;
const POLICY_HEIGHT = 32;
const BOTTOM_PADDING = 8;
/** The room that a run's preview may take below a node. */
export const PREVIEW_HEIGHT = 88;
export const NOTE_SIZE = { width: 220, height: 120 };

export interface Size {
  width: number;
  height: number;
}

export type Box = Position & Size;

/** Where the port rows begin. */
export function rowsTop({ summary, merge }: Card): number {
  const policyRows = merge ? (merge.policy === 'N_OF_M' ? 2 : 1) : 0;
  return HEADER_HEIGHT + (summary ? SUMMARY_HEIGHT : 0) + policyRows * POLICY_HEIGHT;
}

export const rowCenter = (card: Card, row: number): number => rowsTop(card) + (row + 0.5) * ROW_HEIGHT;

export const sizeOf = (card: Card): Size => ({
  width: isTerminal(card.kind) ? TERMINAL_WIDTH : NODE_WIDTH,
  height: rowsTop(card) + Math.max(card.inputs.length, card.outputs.length) * ROW_HEIGHT + BOTTOM_PADDING,
});

export function boundsOf(boxes: Box[]): Box {
  if (boxes.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}
