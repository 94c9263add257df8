import { causeOf, type FileValue } from '@weir/core';
import type { Target } from '../../connections/models.ts';
import { Failure } from '../../failure.ts';
import { cancelTask } from '../../jobs/cancel-task.ts';
import type { Exchange, TaskCapability, TaskHandle, TaskState } from '../../providers/capabilities.ts';
import { type Attempt, STOPPING } from '../attempt.ts';
import { sleepUntil } from '../sleep-until.ts';
import { DEFAULT_TIMEOUT_MS, seconds } from '../timeouts.ts';
import { withDeadline } from './deadline.ts';
import { Job } from './job.ts';
import { saveMedia } from './save-media.ts';

const FIRST_POLL_MS = 250;
const LONGEST_POLL_GAP_MS = 8000;
const POLL_TIMEOUT_MS = 9000;
/** Polls that the provider refuses outright, in a row, before the task is given up. Outages never give it up. */
const MAX_REFUSED_POLLS = 10;
/** How long a submission may go on after a cancel or a stop. Without its handle, a task could never be canceled. */
const SUBMIT_GRACE_MS = 10_000;

type Finished = Extract<TaskState, { status: 'succeeded' }>;

const outage = (message: string) => (): Failure =>
  new Failure('PROVIDER_UNAVAILABLE', message, { remedy: 'transient' });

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
    const file = await attempt.idle(new Watch(attempt, target, tasks, job, handle as TaskHandle).untilStored());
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
  const { run, node, signal } = attempt;
  const freeSlot = await target.connection.slots.acquire(run.record.id, signal);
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
    const timeoutMs = Math.min(node.timeoutMs ?? Number.POSITIVE_INFINITY, DEFAULT_TIMEOUT_MS.call);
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

/** The provider is done with the task, so there is nothing to cancel. */
class TaskEnded extends Failure {}

/** Polls one task. Whatever goes wrong here, it is never submitted again. */
class Watch<Request> {
  readonly #attempt: Attempt;
  readonly #target: Target;
  readonly #tasks: TaskCapability<Request>;
  readonly #job: Job;
  readonly #handle: TaskHandle;
  #lastExchanges: Exchange[] = [];
  #refusedPolls = 0;
  #failedDownloads = { content: 0, transient: 0 };
  #finished = false;

  constructor(attempt: Attempt, target: Target, tasks: TaskCapability<Request>, job: Job, handle: TaskHandle) {
    this.#attempt = attempt;
    this.#target = target;
    this.#tasks = tasks;
    this.#job = job;
    this.#handle = handle;
  }

  async untilStored(): Promise<FileValue> {
    const { node, unit, signal } = this.#attempt;
    const timeoutMs =
      node.timeoutMs ?? (node.execution === 'inline' ? DEFAULT_TIMEOUT_MS.call : DEFAULT_TIMEOUT_MS.task);
    const deadline = (unit.task?.submittedAt ?? Date.now()) + timeoutMs;
    let polledAt = Date.now();
    for (let gapMs = FIRST_POLL_MS; ; gapMs = Math.min(gapMs * 1.5, LONGEST_POLL_GAP_MS)) {
      await sleepUntil(this.#finished ? polledAt + gapMs : Math.min(polledAt + gapMs, deadline), signal);
      signal.throwIfAborted();
      polledAt = Date.now();
      const state = await this.#poll();
      const file = state?.status === 'succeeded' && (await this.#download(state));
      if (file) return file;
      // Checked after a poll, so that a task which finished while the server was down is still collected.
      if (polledAt >= deadline && state?.status !== 'succeeded') {
        throw new Failure('TIMEOUT', `The task did not finish within ${seconds(timeoutMs)}. Raise the node's timeout.`);
      }
    }
  }

  async #poll(): Promise<TaskState | undefined> {
    const { exchanges } = this.#job;
    // Of the polls, only the latest is evidence worth keeping.
    for (const exchange of this.#lastExchanges.splice(0)) exchanges.delete(exchange);
    const record = (exchange: Exchange): void => void this.#lastExchanges.push(exchange);
    let state: TaskState;
    try {
      state = await withDeadline(this.#attempt.signal, POLL_TIMEOUT_MS, outage('A poll timed out.'), (signal) =>
        this.#tasks.poll(this.#handle, { signal, record }),
      );
      this.#refusedPolls = 0;
    } catch (error) {
      if (!(error instanceof Failure) || (error.remedy === 'fatal' && ++this.#refusedPolls >= MAX_REFUSED_POLLS))
        throw error;
      return undefined;
    } finally {
      for (const exchange of this.#lastExchanges) exchanges.add(exchange);
    }
    this.#note(state);
    return state;
  }

  #note(state: TaskState): void {
    const { report, unit } = this.#attempt;
    const { id, status } = this.#job.record;
    if (state.status === 'failed') throw new TaskEnded('JOB_FAILED', `The provider's task failed: ${state.reason}`);
    if (state.status === 'canceled') throw new TaskEnded('JOB_FAILED', 'The task was canceled at the provider.');
    if (state.status === 'expired') throw new TaskEnded('TIMEOUT', 'The task expired at the provider. Retry the run.');
    if (state.status !== 'running') return;
    if (status === 'SUBMITTED') {
      this.#job.update({ status: 'RUNNING' });
      report({ type: 'NODE_EXTERNAL_RUNNING', job: id });
    }
    if (state.percent !== undefined && state.percent !== unit.percent)
      report({ type: 'NODE_PROGRESS', percent: state.percent });
  }

  /** A failed or wrong download spends the node's budgets as a call would, but it is only the download that is repeated. */
  async #download({ usage, open }: Finished): Promise<FileValue | undefined> {
    const { node, signal, report } = this.#attempt;
    if (!this.#finished) report({ type: 'NODE_EXTERNAL_COMPLETED', job: this.#job.record.id });
    if (this.#job.record.usage === null) await this.#job.account(usage);
    this.#finished = true;
    try {
      return await withDeadline(signal, DEFAULT_TIMEOUT_MS.call, outage('The download timed out.'), async (limited) =>
        saveMedia(
          this.#attempt,
          this.#target.capability === 'video' ? 'video' : 'image',
          await open(this.#job.call(limited)),
        ),
      );
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      const { code, remedy } = error;
      if (remedy !== 'fatal' && ++this.#failedDownloads[remedy] < node.retry[`${remedy}Attempts`]) return undefined;
      throw new TaskEnded(code, `The task finished, but its result could not be used. ${causeOf(error)}`);
    }
  }
}
