import type { ReactNode } from 'react';
import { StatusBadge } from '../ui/status-badge.tsx';
import { useNodeStatus } from './run-store.ts';

/** One line, which the canvas places just above a node: its status, "2 of 3", its attempts. */
export function NodeRunBadge({ id }: { id: string }): ReactNode {
  const status = useNodeStatus(id);
  return status && <StatusBadge status={status} />;
}

/**
 * Streamed text and media, which the canvas hangs below a node at its width. It draws its own frame, or nothing, and
 * has about 80 pixels before it covers the next node. Controls in it need the class `nodrag`.
 */
export function NodeRunPreview(_: { id: string }): ReactNode {
  return null;
}
