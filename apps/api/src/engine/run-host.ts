import {
  type AttemptFailure,
  decide,
  findNode,
  findUnit,
  type Happening,
  hasEnded,
  inputsOf,
  type NodeState,
  type Reuse,
  type RunEvent,
  type RunState,
  type UnitRef,
  type UnitState,
} from '@weir/core';
import { type Attempt, CANCELED, STOPPING } from '../executors/attempt.ts';
import { execute } from '../executors/execute.ts';
import { Failure } from '../failure.ts';
import { log } from '../log.ts';
import { type Run, type RunRecord, summarize } from '../runs/record.ts';
import type { Services } from '../services.ts';
import { driverError } from '../store/unavailable.ts';
import type { Journal } from './journal.ts';
import { RunLog } from './run-log.ts';

export interface HostOptions {
  services: Services;
  journal: Journal;
  run: Run;
  state: RunState;
  reuse: Reuse | undefined;
  /** The run is not on disk yet. */
  isNew: boolean;
  /** `isWorking` may have changed. */
  onChange(host: RunHost): void;
}

/** Carries one live run: feeds the machine what happens, logs its events and makes the attempts that it asks for. */
export class RunHost {
  readonly run: Run;
  readonly state: RunState;
  readonly log: RunLog;
  /** Resolves when there is nothing more to do or to write here: the run has ended, or was let go. */
  readonly finished: Promise<void>;
  readonly #options: HostOptions;
  /** By node id. */
  readonly #attempts = new Map<string, Set<AbortController>>();
  #live = 0;
  #idle = 0;
  #begun = false;
  #released = false;
  #crashes: number;
  #finish = (): void => {};

  constructor(options: HostOptions) {
    const { services, journal, run, state, isNew } = options;
    this.#options = options;
    this.run = run;
    this.state = state;
    this.#crashes = run.record.crashes;
    this.finished = new Promise((resolve) => {
      this.#finish = resolve;
    });
    this.log = new RunLog({
      journal,
      feed: services.feed,
      accepted: isNew ? run : undefined,
      currentRecord: () => this.#record(),
      onLost: () => this.release(),
    });
  }

  /** It has work on hand, and is not just waiting for a person, a task or a backoff. */
  get isWorking(): boolean {
    return this.#live > this.#idle;
  }

  get isReleased(): boolean {
    return this.#released;
  }

  /** Starts the run, or goes on from its log. */
  begin(): void {
    if (this.#begun) return;
    this.#begun = true;
    this.send(this.state.seq === 0 ? { type: 'start', by: this.run.record.startedBy } : { type: 'resume' });
  }

  send(happening: Happening): void {
    // While letting go, a task's handle is still worth writing down: without it the task could only be paid for again.
    const isHandle = happening.type === 'reported' && happening.report.type === 'NODE_EXTERNAL_SUBMITTED';
    if (this.#released && !isHandle) return;
    const { events, execute } = decide(this.state, happening, Date.now(), this.#options.reuse);
    this.log.append(events);
    if (this.#live > 0) for (const event of events) this.#notice(event);
    for (const unit of execute) void this.#attempt(unit);
    if (happening.type !== 'reported') this.#changed();
  }

  /** Lets go of the run and leaves it for another process to go on with. */
  release(): void {
    if (this.#released) return;
    this.#released = true;
    for (const attempts of this.#attempts.values()) for (const attempt of attempts) attempt.abort(STOPPING);
    if (this.#live > 0) this.log.touch();
    this.#changed();
  }

  #changed(): void {
    this.#options.onChange(this);
    const isOver = this.#released || hasEnded(this.state.status);
    if (isOver && this.#live === 0) this.log.stored(true).then(this.#finish, this.#finish);
  }

  #record(): RunRecord {
    // Written ahead of the fact: this is what the next process will find if this one dies now.
    const crashes = this.isWorking && !this.#released ? this.#crashes + 1 : 0;
    return { ...this.run.record, ...(this.state.seq > 0 && summarize(this.state)), crashes };
  }

  #notice(event: RunEvent): void {
    if (!('node' in event) || !hasEnded(findUnit(this.state, event)?.status ?? '')) return;
    this.#crashes = 0;
    if (event.item === undefined) for (const attempt of this.#attempts.get(event.node) ?? []) attempt.abort(CANCELED);
  }

  async #attempt(ref: UnitRef): Promise<void> {
    const controller = new AbortController();
    const siblings = this.#attempts.get(ref.node) ?? new Set();
    this.#attempts.set(ref.node, siblings.add(controller));
    this.#live++;
    let outcome: Happening | undefined;
    try {
      // If this work is what kills the server, the count of crashes must be on disk first.
      if (this.#crashes > 0) {
        this.log.touch();
        await this.log.stored(true);
      }
      outcome = { type: 'succeeded', unit: ref, outputs: await execute(this.#describe(ref, controller.signal)) };
    } catch (error) {
      if (!controller.signal.aborted) outcome = { type: 'failed', unit: ref, failure: this.#failureOf(error) };
    }
    siblings.delete(controller);
    if (siblings.size === 0) this.#attempts.delete(ref.node);
    if (outcome) this.send(outcome);
    this.#live--;
    this.#changed();
  }

  #describe(ref: UnitRef, signal: AbortSignal): Attempt {
    const { node } = findNode(this.state, ref.node) as NodeState;
    return {
      services: this.#options.services,
      run: this.run,
      state: this.state,
      node,
      item: ref.item,
      unit: findUnit(this.state, ref) as UnitState,
      inputs: inputsOf(this.state, node, ref.item),
      signal,
      report: (report) => this.send({ type: 'reported', unit: ref, report }),
      saveJob: (job) => this.log.saveJob(job),
      stored: () => this.log.stored(true),
      idle: (wait) => {
        this.#changeIdle(1);
        return wait.finally(() => this.#changeIdle(-1));
      },
    };
  }

  #changeIdle(by: number): void {
    const wasWorking = this.isWorking;
    this.#idle += by;
    if (this.isWorking === wasWorking) return;
    if (wasWorking) this.#crashes = 0;
    this.log.touch();
    this.#changed();
  }

  #failureOf(error: unknown): AttemptFailure {
    if (error instanceof Failure) return error;
    const cause = driverError(error);
    log.error({ runId: this.run.record.id, err: cause }, 'An executor failed unexpectedly.');
    return { code: 'INTERNAL_ERROR', message: `Weir could not do this work: ${cause.message}`, remedy: 'fatal' };
  }
}
