import type { WorkflowNode } from '@weir/core';
import type { Bounds } from '../bounds.ts';
import type { Fault } from '../faults.ts';

/** What the control of any setting is given. */
export interface EditorProps {
  node: WorkflowNode;
  name: string;
  label: string;
  /** As the file has it, which in a draft may be anything. */
  value: unknown;
  bounds: Bounds;
  /** The node's chief setting, which the cursor goes to when the node is opened. */
  main: boolean;
  faults: Fault[];
  /** `undefined` clears the setting. Calls in a row are one step of undo. */
  onChange: (value: unknown) => void;
}

export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');
export const numberOf = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);
