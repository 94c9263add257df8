import type { Note, Position } from '@weir/core';
import { createContext } from 'react';
import type { Wire } from './ids.ts';

/** The edits that are made on a node or a wire itself. */
export interface CanvasActions {
  setConfig(id: string, patch: Record<string, unknown>): void;
  updateNote(id: string, patch: Partial<Note>): void;
  insertNode(wire: Wire, at: Position): void;
  removeWire(wire: Wire): void;
}

/**
 * How much of a node is worth drawing: all of it, a box with its name, or only a box. Zoomed far out nothing can be
 * read, and a thousand nodes are on screen.
 */
export type Detail = 'full' | 'name' | 'box';

export interface CanvasSettings {
  detail: Detail;
  /** Whether the run store's run is drawn. */
  showsRun: boolean;
  /** Missing on a read-only canvas. */
  actions?: CanvasActions;
}

export const CanvasContext = createContext<CanvasSettings>({ detail: 'full', showsRun: false });
