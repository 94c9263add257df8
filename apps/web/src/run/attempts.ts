import type { UnitError, UnitEvent } from '@weir/core';

export interface Attempt {
  /** Its calls: several where long text was split. */
  jobs: string[];
  model: string;
  outcome: 'running' | 'accepted' | 'rejected' | 'failed' | 'canceled';
  startedAt: number;
  endedAt?: number;
  error?: UnitError;
  /** A rejected reply, as the model was shown it again. */
  reply?: string;
}

function endingOf(event: UnitEvent): Partial<Attempt> | undefined {
  switch (event.type) {
    case 'NODE_COMPLETED':
      return { outcome: 'accepted' };
    case 'NODE_RETRYING':
      return { outcome: event.budget === 'content' ? 'rejected' : 'failed', error: event.error, reply: event.reply };
    case 'NODE_FAILED':
      return { outcome: event.error.code === 'CONTENT_REJECTED' ? 'rejected' : 'failed', error: event.error };
    default:
      return undefined;
  }
}

/** A unit's attempts, from its events. One that made no call is none. Items are `canceled` with no event of their own. */
export function attemptsOf(story: readonly UnitEvent[], canceled = false): Attempt[] {
  const attempts: Attempt[] = [];
  const unended = canceled ? 'canceled' : 'running';
  for (const event of story) {
    const open = attempts.findLast(({ outcome }) => outcome === unended);
    const call = event.type === 'NODE_PROGRESS' ? event.call : undefined;
    const ending = endingOf(event);
    if (call && open) open.jobs.push(call.job);
    else if (call) attempts.push({ jobs: [call.job], model: call.model, outcome: unended, startedAt: event.at });
    else if (ending && open) Object.assign(open, ending, { endedAt: event.at });
  }
  return attempts;
}
