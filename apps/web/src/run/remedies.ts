import { definitionOf, type PlanNode } from '@weir/core';

export interface Remedy {
  /** Picks the words: `why.NAME` and `advice.NAME`. */
  name:
    | 'content'
    | 'unavailable'
    | 'refused'
    | 'model'
    | 'timeout'
    | 'job'
    | 'unknownTask'
    | 'merge'
    | 'template'
    | 'script'
    | 'type'
    | 'extract'
    | 'budget'
    | 'other';
  /** The action most likely to mend it. */
  first: 'retry' | 'edit' | 'connections';
  field?: string;
}

const REMEDIES = new Map<string, Remedy>([
  ['CONTENT_REJECTED', { name: 'content', first: 'edit' }],
  ['PROVIDER_UNAVAILABLE', { name: 'unavailable', first: 'retry', field: 'fallbackModel' }],
  ['PROVIDER_REJECTED', { name: 'refused', first: 'connections', field: 'model' }],
  ['MODEL_UNAVAILABLE', { name: 'model', first: 'connections', field: 'model' }],
  ['TIMEOUT', { name: 'timeout', first: 'edit', field: 'timeoutMs' }],
  ['JOB_FAILED', { name: 'job', first: 'retry' }],
  ['SUBMISSION_UNKNOWN', { name: 'unknownTask', first: 'retry' }],
  ['MERGE_UNSATISFIED', { name: 'merge', first: 'edit', field: 'policy' }],
  ['TEMPLATE_ERROR', { name: 'template', first: 'edit' }],
  ['SCRIPT_ERROR', { name: 'script', first: 'edit' }],
  ['OUTPUT_TYPE', { name: 'type', first: 'edit', field: 'type' }],
  ['EXTRACT_EMPTY', { name: 'extract', first: 'edit' }],
  ['EXTRACT_FAILED', { name: 'extract', first: 'edit' }],
  ['BUDGET_EXCEEDED', { name: 'budget', first: 'edit', field: 'budget' }],
]);

export function remedyFor(code: string, { kind }: PlanNode): Remedy {
  // The only JavaScript of an AI node is its checks.
  if (code === 'SCRIPT_ERROR' && definitionOf(kind).family === 'ai')
    return { name: 'script', first: 'edit', field: 'checks' };
  return REMEDIES.get(code) ?? { name: 'other', first: 'retry' };
}
