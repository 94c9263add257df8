import { deliveriesNeeded, hasEnded, type NodeState, type UnitState } from '@weir/core';
import { formatDuration } from '../ui/format.ts';
import { t } from './locales/index.ts';
import type { RunView } from './run-view.ts';

/** Work that ends sooner than this needs no clock. */
const CLOCK_AFTER_MS = 3000;

export const wholeSeconds = (ms: number): string => formatDuration(Math.max(1, Math.round(ms / 1000)) * 1000);

/** "attempt 2 of 3, next in 4s", while a unit is on a later attempt. */
export function attemptText({ status, retrying }: UnitState, now: number): string | undefined {
  if (!retrying || hasEnded(status)) return undefined;
  const { attempt, attempts, retryAt } = retrying;
  if (status === 'WAITING' && retryAt > now)
    return t('attemptIn', { attempt, attempts, wait: wholeSeconds(retryAt - now) });
  return t('attempt', { attempt, attempts });
}

/** "2 of 3", for a merge and for a node with `each`. */
function countText(state: NodeState): string | undefined {
  const { node, items, itemsCompleted, accepted, delivered, status } = state;
  if (items) return t('count', { done: itemsCompleted, total: items.length });
  if (node.kind !== 'CONTROL_MERGE' || status === 'SKIPPED') return undefined;
  if (accepted) return t('count', { done: accepted.length, total: node.incoming.length });
  const count = t('count', { done: delivered, total: node.incoming.length });
  return node.config.policy === 'ALL' ? count : t('needs', { count, needed: deliveriesNeeded(node, state) });
}

/** How long the present call has gone on, by the server's heartbeat: it tells a thinking model from a dead line. */
function heartbeatText(run: RunView, { node }: NodeState, now: number): string | undefined {
  const latest = run.latestOf(node.id);
  if (latest?.type !== 'NODE_PROGRESS' || latest.elapsedMs === undefined) return undefined;
  return wholeSeconds(latest.elapsedMs + Math.max(0, now - latest.at));
}

/** How long a node took, or has been at it. */
function timeText(run: RunView, state: NodeState, now: number): string | undefined {
  const { startedAt, endedAt, reused, percent, node } = state;
  const isPlaceholder = run.facts.dryRun && node.kind.startsWith('AI_');
  if (startedAt === undefined || reused || isPlaceholder) return undefined;
  if (endedAt !== undefined) return endedAt > startedAt ? formatDuration(endedAt - startedAt) : undefined;
  if (percent !== undefined) return `${Math.round(percent)}%`;
  const elapsed = heartbeatText(run, state, now);
  if (elapsed) return t('stillWorking', { elapsed });
  return now - startedAt >= CLOCK_AFTER_MS ? wholeSeconds(now - startedAt) : undefined;
}

/** The few words that follow a node's status. */
export function progressText(run: RunView, state: NodeState, now: number): string | undefined {
  if (state.question !== undefined) return t('forApproval');
  if (state.reason === 'DENIED') return t('denied');
  if (state.reason === 'SUPERSEDED' || (state.status === 'FAILED' && state.superseded)) return t('notNeeded');
  const attempt = attemptText(state, now);
  if (attempt) return [attempt, heartbeatText(run, state, now)].filter(Boolean).join(', ');
  return countText(state) ?? timeText(run, state, now);
}

export const isAtWork = ({ status, question }: NodeState): boolean =>
  status === 'RUNNING' || (status === 'WAITING' && question === undefined);
