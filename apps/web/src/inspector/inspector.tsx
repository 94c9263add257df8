import type { ReactNode } from 'react';
import { useInspected } from '../editor/view-store.ts';

/**
 * Fills the editor's right panel, a column 352 pixels wide, and scrolls inside it. It shows what `useInspected` names
 * (with nothing selected, the workflow and its run) and answers `useFocusRequest`.
 */
export function Inspector(): ReactNode {
  return <p className="p-4">{useInspected()}</p>;
}
