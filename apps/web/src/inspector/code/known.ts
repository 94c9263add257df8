import { useAnalysis } from '../../editor/analysis-store.ts';
import { currentWorkflow } from '../../editor/document/document-store.ts';
import { shownRun } from '../../run/run-store.ts';
import type { Schema } from '../schema/schema.ts';
import { inputShapes } from './scope.ts';

/** The shapes of a node's inputs, from all that the editor knows at this moment. */
export const currentInputShapes = (id: string): Record<string, Schema> =>
  inputShapes(
    {
      workflow: currentWorkflow(),
      ports: useAnalysis.getState().ports,
      lastValue: (ref) => shownRun()?.valueAt(ref),
    },
    id,
  );
