import { causeOf, exhaustedBudget, type JobStatus } from '@weir/core';
import { v7 as uuid } from 'uuid';
import type { Target } from '../../connections/models.ts';
import { Failure } from '../../failure.ts';
import type { JobRecord } from '../../jobs/jobs.ts';
import type { Call, Exchange, Usage } from '../../providers/capabilities.ts';
import { priceOf } from '../../providers/price.ts';
import { type Attempt, CANCELED } from '../attempt.ts';

/** One ScenarioJob while it is live. Each change goes to disk with the run's next events. */
export class Job {
  record: JobRecord;
  readonly exchanges: Set<Exchange>;
  readonly #attempt: Attempt;
  readonly #target: Target;
  /** Ends the job in the same commit as the cancel, however long the call takes to unwind. */
  readonly #onAbort = (): void => {
    if (this.#attempt.signal.reason === CANCELED) this.update({ status: 'CANCELED', endedAt: Date.now() });
  };

  constructor(attempt: Attempt, target: Target, record: JobRecord) {
    this.#attempt = attempt;
    this.#target = target;
    this.record = record;
    this.exchanges = new Set(record.exchanges);
    attempt.signal.addEventListener('abort', this.#onAbort);
    if (attempt.signal.aborted) this.#onAbort();
  }

  /** Makes a job, if the run's budget allows one. The provider may be called once `attempt.stored()` resolves. */
  static begin(attempt: Attempt, target: Target, prompt?: string): Job {
    const { run, state, node, item, signal } = attempt;
    signal.throwIfAborted();
    const spent = exhaustedBudget({ ...state.plan.workflow.budget, ...run.setup.budget }, state.usage);
    if (spent)
      throw new Failure(
        'BUDGET_EXCEEDED',
        `The run has used its budget of ${spent}. Raise it, or retry for a fresh one.`,
      );

    const external = target.mode === 'task';
    const job = new Job(attempt, target, {
      id: uuid(),
      runId: run.record.id,
      node: node.id,
      item: item ?? null,
      capability: target.capability,
      model: target.ref,
      execution: external ? 'external-async' : 'inline',
      status: 'SUBMITTED',
      open: true,
      createdAt: Date.now(),
      endedAt: null,
      costUsd: null,
      usage: null,
      error: null,
      handle: null,
      prompt: prompt === undefined ? null : target.connection.redact(prompt),
      reply: null,
      exchanges: [],
    });
    job.update({});
    attempt.report({
      type: 'NODE_PROGRESS',
      call: { job: job.record.id, model: target.ref, ...(external && { external }) },
    });
    return job;
  }

  /** A call whose requests become this job's evidence as they are sent. */
  call(signal: AbortSignal): Call {
    return {
      signal,
      record: (exchange) => {
        this.exchanges.add(exchange);
        this.update({});
      },
    };
  }

  update(changes: Partial<JobRecord>): void {
    this.record = { ...this.record, ...changes, exchanges: [...this.exchanges] };
    this.#attempt.saveJob(this.record);
  }

  /** A reply costs the same whether or not it is then accepted. */
  async account(usage: Usage): Promise<void> {
    const costUsd = await priceOf(this.#target.connection.config, this.#target.model, usage);
    this.update({ usage, costUsd: costUsd ?? null });
    const tokens = (usage.inputTokens ?? 0) + (usage.outputTokens ?? 0);
    if (tokens > 0 || costUsd !== undefined)
      this.#attempt.report({ type: 'NODE_PROGRESS', usage: { tokens, costUsd } });
  }

  /** The first ending counts. A job stays `open` while the provider has yet to be told to stop. */
  end(status: JobStatus, error: JobRecord['error'] = null, open = false): void {
    this.#attempt.signal.removeEventListener('abort', this.#onAbort);
    this.update(this.record.endedAt === null ? { status, error, open, endedAt: Date.now() } : { open });
  }

  fail(error: unknown, open = false): void {
    const code =
      error instanceof Failure ? error.code : this.#attempt.signal.aborted ? 'INTERRUPTED' : 'INTERNAL_ERROR';
    this.end(code === 'TIMEOUT' ? 'TIMEOUT' : 'FAILED', { code, message: causeOf(error) }, open);
  }
}
