import type { Position } from '@weir/core';
import { create } from 'zustand';
import type { Wire } from '../../canvas/ids.ts';
import type { WireEnd } from '../../canvas/wire-rules.ts';

/** Where a new node goes, and what it is wired to. */
export interface Destination {
  at?: Position;
  /** The loose end of a wire, which the node takes. */
  start?: WireEnd;
  /** The wire that the node goes into the middle of. */
  into?: Wire;
}

export type EditorDialog =
  | { name: 'add'; destination: Destination }
  | { name: 'connect'; node: string }
  | { name: 'commands' | 'shortcuts' | 'publish' | 'history' };

export const useDialog = create<{ dialog?: EditorDialog }>(() => ({}));

export const openDialog = (dialog: EditorDialog): void => useDialog.setState({ dialog });
export const closeDialog = (): void => useDialog.setState({ dialog: undefined });
