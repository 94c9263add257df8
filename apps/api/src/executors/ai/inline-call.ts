import type { Target } from '../../connections/models.ts';
import { Failure } from '../../failure.ts';
import type { Call, Usage } from '../../providers/capabilities.ts';
import type { Attempt } from '../attempt.ts';
import { withHeartbeat } from '../heartbeat.ts';
import { DEFAULT_TIMEOUT_MS, seconds } from '../timeouts.ts';
import { withDeadline } from './deadline.ts';
import { Job } from './job.ts';
import { takeSlot } from './slot.ts';

interface InlineCall<Reply, Result> {
  prompt?: string;
  /** `heard` tells the heartbeat that the provider has spoken. */
  send(call: Call, heard: () => void): Promise<Reply>;
  /** Turns the reply into a result, or rejects it. The job ends only after this, so it keeps the reason. */
  accept(reply: Reply, job: Job): Promise<Result> | Result;
}

/** One provider call as one ScenarioJob: in a slot of its connection, on disk first, and within the node's time. */
export async function callInline<Reply extends { usage: Usage }, Result>(
  attempt: Attempt,
  target: Target,
  { prompt, send, accept }: InlineCall<Reply, Result>,
): Promise<Result> {
  const { node, signal } = attempt;
  const timeoutMs = node.timeoutMs ?? DEFAULT_TIMEOUT_MS.call;
  const tooSlow = (): Failure =>
    new Failure('TIMEOUT', `${target.ref} did not finish within ${seconds(timeoutMs)}. Raise the node's timeout.`, {
      remedy: 'transient',
    });

  const freeSlot = await takeSlot(attempt, target);
  let job: Job | undefined;
  try {
    let reply: Reply;
    try {
      const begun = Job.begin(attempt, target, prompt);
      job = begun;
      begun.update({ status: 'RUNNING' });
      await attempt.stored();
      reply = await withHeartbeat(attempt, (heard) =>
        withDeadline(signal, timeoutMs, tooSlow, (limited) => send(begun.call(limited), heard)),
      );
      // Counted before the slot is free, so that the next call in line sees what is left of the budget.
      await begun.account(reply.usage);
    } finally {
      freeSlot();
    }
    const result = await accept(reply, job);
    job.end('COMPLETED');
    return result;
  } catch (error) {
    job?.fail(error);
    throw error;
  }
}
