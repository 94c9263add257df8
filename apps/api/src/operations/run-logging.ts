import { hasEnded } from '@weir/core';
import { log } from '../log.ts';
import type { Feed, RunChange } from '../runs/feed.ts';

/** Only the commit with the end event counts: later ones may still close a job, and other processes' carry no events. */
export const endsRun = ({ events }: RunChange): boolean => hasEnded(events.at(-1)?.type ?? '');

function logChange(change: RunChange): void {
  const { id: runId, workflowId, status, dryRun, createdAt, endedAt, error, calls } = change.record;
  if (log.isLevelEnabled('debug')) {
    for (const event of change.events) {
      const unit = 'node' in event && { node: event.node, item: event.item };
      if (event.type !== 'NODE_PROGRESS') log.debug({ runId, seq: event.seq, ...unit }, event.type);
    }
  }
  if (!endsRun(change)) return;
  const durationMs = (endedAt ?? createdAt) - createdAt;
  const fields = { runId, workflowId: workflowId ?? undefined, status, dryRun: dryRun || undefined, durationMs, calls };
  if (error) log.warn({ ...fields, node: error.node, code: error.code }, 'A run failed.');
  else log.info(fields, 'A run ended.');
}

/** One line for each run, and at `debug` one for each event. Inputs, outputs and errors' texts stay in the run's log. */
export const logRuns = (feed: Feed): (() => void) => feed.onAnyRun(logChange);
