import type { PlanNode } from '../plan.ts';
import type { Retrying, UnitError } from './events.ts';
import type { UnitState } from './state.ts';

/** `content` asks the model again, `transient` waits and repeats the call, `fatal` ends the unit at once. */
export type Remedy = 'content' | 'transient' | 'fatal';

export interface AttemptFailure {
  code: string;
  message: string;
  remedy: Remedy;
  /** The least wait that the provider asked for. */
  retryAfterMs?: number;
  /** The reply that was rejected. */
  reply?: string;
}

const MAX_BACKOFF_MS = 60_000;

type Next = Retrying | { type: 'NODE_FAILED'; error: UnitError };

/** What follows a failed attempt: another one while its budget lasts, else the unit's failure. */
export function afterFailure(node: PlanNode, unit: UnitState, failure: AttemptFailure, now: number): Next {
  const { code, message, remedy, reply, retryAfterMs = 0 } = failure;
  const error = { code, message };
  if (remedy === 'fatal') return { type: 'NODE_FAILED', error };

  const { contentAttempts, transientAttempts, backoffMs } = node.retry;
  const [attempts, spent] =
    remedy === 'content'
      ? [contentAttempts, unit.contentFailures + 1]
      : [transientAttempts, unit.transientFailures + 1];
  const retry = { type: 'NODE_RETRYING', budget: remedy, attempt: spent + 1, attempts, retryAt: now, error } as const;

  if (spent < attempts) {
    if (remedy === 'content') return reply === undefined ? retry : { ...retry, reply };
    const backoff = Math.min(backoffMs * 2 ** (spent - 1), Math.max(backoffMs, MAX_BACKOFF_MS));
    return { ...retry, retryAt: now + Math.max(backoff, retryAfterMs) };
  }
  const hasFallback = 'fallbackModel' in node.config && node.config.fallbackModel !== undefined;
  if (remedy === 'transient' && hasFallback && !unit.onFallback && !unit.task) {
    return { ...retry, attempt: 1, fallback: true };
  }
  const tried = attempts === 1 ? '' : `Gave up after ${attempts} attempts. `;
  return { type: 'NODE_FAILED', error: { code, message: tried + message } };
}

/** What becomes of a call that was in flight when the server stopped. */
export function afterInterruption(node: PlanNode, unit: UnitState, now: number): Next {
  if (unit.call?.external) {
    const message =
      'The server stopped while it was submitting this task, so the provider may or may not have it. ' +
      "Look in the provider's dashboard, then retry the run to submit it again.";
    return { type: 'NODE_FAILED', error: { code: 'SUBMISSION_UNKNOWN', message } };
  }
  return {
    type: 'NODE_RETRYING',
    budget: 'none',
    attempt: unit.transientFailures + 1,
    attempts: node.retry.transientAttempts,
    retryAt: now,
    error: { code: 'INTERRUPTED', message: 'The server stopped during this call, so it is made again.' },
  };
}
