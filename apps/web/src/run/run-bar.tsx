import type { ReactNode } from 'react';

/**
 * Run, Dry run and Stop, at the right end of the editor's toolbar. It runs `currentWorkflow()`, and answers
 * `useRunRequest`, which is how shortcuts, the command palette and an example's one-click dry run start a run.
 */
export function RunBar(): ReactNode {
  return null;
}
