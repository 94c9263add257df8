import { hasEnded } from '@weir/core';
import { Ban, BellOff, type LucideIcon, RotateCw, Trash2 } from 'lucide-react';
import { api, type Outputs } from '../../api/client.ts';
import type { ListedRun } from '../run-labels.tsx';
import type { RunFilter } from './filter.ts';

export type Outcome = Outputs['runs']['cancelMany'];
export type ActionName = 'cancel' | 'retry' | 'dismiss' | 'delete';

interface Action {
  icon: LucideIcon;
  role: 'operator' | 'admin';
  appliesTo(run: ListedRun): boolean;
  apply(ids: string[]): Promise<Outcome>;
}

export const ACTIONS: Record<ActionName, Action> = {
  cancel: {
    icon: Ban,
    role: 'operator',
    appliesTo: ({ status }) => !hasEnded(status),
    apply: (ids) => api.runs.cancelMany.mutate({ ids }),
  },
  retry: {
    icon: RotateCw,
    role: 'operator',
    // A second retry would pay for the same work again, and only a batch's own retry counts for its row.
    appliesTo: ({ status, retriedAs, batchId }) => ['FAILED', 'CANCELED'].includes(status) && !retriedAs && !batchId,
    apply: (ids) => api.runs.retryMany.mutate({ ids }),
  },
  dismiss: {
    icon: BellOff,
    role: 'operator',
    appliesTo: ({ status, retriedAs, dismissedBy }) => status === 'FAILED' && !retriedAs && !dismissedBy,
    apply: (ids) => api.runs.dismiss.mutate({ ids }),
  },
  delete: {
    icon: Trash2,
    role: 'admin',
    appliesTo: ({ status }) => hasEnded(status),
    apply: (ids) => api.retention.deleteRuns.mutate({ ids }),
  },
};

/** Some runs, or all that match a filter. */
export type Target = { runs: ListedRun[] } | { filter: RunFilter };

const RUNS_PER_CALL = 200;

/** Pages go from newer to older, so the runs that an action starts are never reached by it. */
async function* pagesOf(target: Target): AsyncIterable<ListedRun[]> {
  if ('runs' in target) return yield target.runs;
  let cursor: string | null = null;
  do {
    const page: Outputs['runs']['list'] = await api.runs.list.query({ ...target.filter, cursor, limit: RUNS_PER_CALL });
    yield page.runs;
    cursor = page.nextCursor;
  } while (cursor);
}

/** Gives the outcome for each page of the target, leaving out the runs that the action does not apply to. */
export async function* act(name: ActionName, target: Target): AsyncIterable<Outcome> {
  const { appliesTo, apply } = ACTIONS[name];
  for await (const runs of pagesOf(target)) {
    const ids = runs.filter(appliesTo).map(({ id }) => id);
    yield ids.length > 0 ? await apply(ids) : { done: [], refused: [] };
  }
}
