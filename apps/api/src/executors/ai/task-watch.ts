import { causeOf, type FileValue } from '@weir/core';
import type { Target } from '../../connections/models.ts';
import { Failure } from '../../failure.ts';
import type { Exchange, TaskCapability, TaskHandle, TaskState } from '../../providers/capabilities.ts';
import { outage } from '../../providers/failures.ts';
import type { Attempt } from '../attempt.ts';
import { sleepUntil } from '../sleep-until.ts';
import { DEFAULT_TIMEOUT_MS, seconds } from '../timeouts.ts';
import { withDeadline } from './deadline.ts';
import type { Job } from './job.ts';
import { saveMedia } from './save-media.ts';

const FIRST_POLL_MS = 250;
const LONGEST_POLL_GAP_MS = 8000;
const POLL_TIMEOUT_MS = 9000;
/** Polls that the provider refuses outright, in a row, before the task is given up. Outages never give it up. */
const MAX_REFUSED_POLLS = 10;

type Finished = Extract<TaskState, { status: 'succeeded' }>;

const pollTooSlow = (): Failure => outage('A poll timed out.');
const downloadTooSlow = (): Failure => outage('The download timed out.');

/** The provider is done with the task, so there is nothing to cancel. */
export class TaskEnded extends Failure {}

/** Polls one task. Whatever goes wrong here, it is never submitted again. */
export class TaskWatch<Request> {
  readonly #attempt: Attempt;
  readonly #target: Target;
  #tasks: Pick<TaskCapability<Request>, 'poll'>;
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
      state = await withDeadline(this.#attempt.signal, POLL_TIMEOUT_MS, pollTooSlow, (signal) =>
        this.#tasks.poll(this.#handle, { signal, record }),
      );
      this.#refusedPolls = 0;
    } catch (error) {
      if (!(error instanceof Failure) || (error.remedy === 'fatal' && ++this.#refusedPolls >= MAX_REFUSED_POLLS))
        throw error;
      if (error.remedy === 'fatal') await this.#reconnect();
      return undefined;
    } finally {
      for (const exchange of this.#lastExchanges) exchanges.add(exchange);
    }
    this.#note(state);
    return state;
  }

  /** The connection may have been given a new key since the task was submitted. */
  async #reconnect(): Promise<void> {
    const { connection, capability } = this.#target;
    const provider = await (await this.#attempt.services.connections.find(connection.name))?.provider();
    this.#tasks = provider?.[capability === 'video' ? 'videoTask' : 'imageTask'] ?? this.#tasks;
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
      return await withDeadline(signal, DEFAULT_TIMEOUT_MS.call, downloadTooSlow, async (limited) =>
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
