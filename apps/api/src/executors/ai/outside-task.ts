import type { FileValue } from '@weir/core';
import type { Target } from '../../connections/models.ts';
import { Failure } from '../../failure.ts';
import { cancelTask } from '../../jobs/cancel-task.ts';
import type { TaskCapability, TaskHandle } from '../../providers/capabilities.ts';
import { type Attempt, STOPPING } from '../attempt.ts';
import { withDeadline } from './deadline.ts';
import { Job } from './job.ts';
import { takeSlot } from './slot.ts';
import { TaskEnded, TaskWatch } from './task-watch.ts';

/** Giving up on a submission loses track of a task that may exist, so it gets some time whatever the node's limit. */
const SUBMIT_MS = { least: 5000, most: 120_000 };
/** How long a submission may go on after a cancel or a stop. Without its handle, a task could never be canceled. */
const SUBMIT_GRACE_MS = 10_000;

/** Submits a task once, or picks it up by its stored handle, and sees it through to a stored file. */
export async function runTask<Request>(
  attempt: Attempt,
  target: Target,
  tasks: TaskCapability<Request>,
  describe: () => Promise<Request>,
): Promise<FileValue> {
  const { services, unit, signal } = attempt;
  const job = unit.task
    ? new Job(attempt, target, await services.jobs.get(unit.task.job))
    : await submit(attempt, target, tasks, await describe());
  const { id, handle } = job.record;
  try {
    await attempt.stored();
    const file = await attempt.idle(new TaskWatch(attempt, target, tasks, job, handle as TaskHandle).untilStored());
    job.end('COMPLETED');
    return file;
  } catch (error) {
    if (signal.reason === STOPPING) throw error;
    const mayStillRun = !(error instanceof TaskEnded);
    job.fail(error, mayStillRun);
    if (error instanceof Failure)
      attempt.report({ type: 'NODE_EXTERNAL_FAILED', job: id, error: { code: error.code, message: error.message } });
    if (mayStillRun) attempt.saveJob(await cancelTask(services.connections, job.record));
    throw error;
  }
}

async function submit<Request>(
  attempt: Attempt,
  target: Target,
  tasks: TaskCapability<Request>,
  request: Request,
): Promise<Job> {
  const { node, signal } = attempt;
  const freeSlot = await takeSlot(attempt, target);
  const patience = new AbortController();
  const lose = (): Failure =>
    new Failure(
      'SUBMISSION_UNKNOWN',
      `${target.ref} did not answer the submission, so it may or may not have the task. Look in its dashboard, then retry the run to submit again.`,
    );
  const startGrace = (): void => void setTimeout(() => patience.abort(lose()), SUBMIT_GRACE_MS).unref();
  signal.addEventListener('abort', startGrace);
  let job: Job | undefined;
  try {
    const begun = Job.begin(attempt, target);
    job = begun;
    await attempt.stored();
    if (signal.reason !== STOPPING) signal.throwIfAborted();
    const timeoutMs = Math.min(Math.max(node.timeoutMs ?? SUBMIT_MS.most, SUBMIT_MS.least), SUBMIT_MS.most);
    const handle = await withDeadline(patience.signal, timeoutMs, lose, (limited) =>
      tasks.submit(request, begun.call(limited)),
    );
    begun.update({ handle });
    attempt.report({ type: 'NODE_EXTERNAL_SUBMITTED', job: begun.record.id, handle });
    return begun;
  } catch (error) {
    job?.fail(error);
    throw error;
  } finally {
    signal.removeEventListener('abort', startGrace);
    freeSlot();
  }
}
