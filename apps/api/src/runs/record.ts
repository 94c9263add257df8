import type { RunState, Values } from '@weir/core';
import type { RunSetup } from '../store/schema/runs.ts';
import type { Tables } from '../store/store.ts';
import type { Definition } from '../workflows/definitions.ts';

export type RunRecord = Tables['runs']['$inferSelect'];

export const SUMMARY_COLUMNS = [
  'status',
  'startedAt',
  'endedAt',
  'error',
  'approvals',
  'calls',
  'tokens',
  'costUsd',
] as const;

export type RunSummary = Pick<RunRecord, (typeof SUMMARY_COLUMNS)[number]>;

export function summarize({ status, startedAt, endedAt, error, approvals, usage }: RunState): RunSummary {
  return {
    status,
    startedAt: startedAt ?? null,
    endedAt: endedAt ?? null,
    error: error ?? null,
    approvals,
    calls: usage.calls,
    tokens: usage.tokens,
    costUsd: usage.pricedCalls > 0 ? usage.costUsd : null,
  };
}

/** A run with all that it was accepted with. */
export interface Run {
  record: RunRecord;
  definition: Definition;
  inputs: Values;
  setup: RunSetup;
}
