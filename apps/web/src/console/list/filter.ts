import { RUN_LIVE_STATUSES } from '@weir/core';
import type { Inputs } from '../../api/client.ts';
import { type RunsSearch, SPANS_MS } from '../search.ts';

export type RunFilter = Omit<Inputs['runs']['list'], 'cursor' | 'limit'>;

/** What to ask the server for an address's filters. "The last hour" is reckoned from now. */
export function filterOf({ view, status, last, since, search, ...same }: RunsSearch): RunFilter {
  const { workflowId, batchId, dryRun, until } = same;
  return {
    needsYou: view === 'needs-you' || undefined,
    status: status === 'LIVE' ? [...RUN_LIVE_STATUSES] : status && [status],
    since: last ? Date.now() - SPANS_MS[last] : since,
    // People also paste a run's whole address.
    search: search?.match(/\/runs\/([\w-]+)/)?.[1] ?? (search?.trim() || undefined),
    ...{ workflowId, batchId, dryRun, until },
  };
}

export const isNarrowed = ({ view, ...filters }: RunsSearch): boolean =>
  Object.values(filters).some((value) => value !== undefined);
