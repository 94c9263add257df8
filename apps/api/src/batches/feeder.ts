import { hasEnded, type RunError } from '@weir/core';
import { log } from '../log.ts';
import { Refusal } from '../refusal.ts';
import type { Dispatch } from '../runs/dispatch.ts';
import { prepareRun } from '../runs/intake.ts';
import type { Run, RunRecord } from '../runs/record.ts';
import type { Runs } from '../runs/runs.ts';
import type { Services } from '../services.ts';
import { driverError } from '../store/unavailable.ts';
import { loadRows } from './load-rows.ts';
import { type BatchRecord, changeBatch } from './record.ts';
import { type Offer, type stepper, WAITING_PER_STEP } from './step.ts';

const TICK_MS = 1000;
const SWEEP_MS = 10_000;

export interface Machinery {
  services: Services;
  runs: Runs;
  dispatch: Dispatch;
  step: ReturnType<typeof stepper>;
}

/**
 * Feeds one batch's rows to the dispatcher, a few at a time, until it ends. All that it knows is in the database, so it
 * can die at any moment, and any number of processes can each have one for the same batch.
 */
export class Feeder {
  readonly #id: string;
  readonly #machinery: Machinery;
  readonly #touched = new Set<string>();
  readonly #refused = new Map<string, RunError>();
  readonly #awaitingSweep: (() => void)[] = [];
  #loading: Promise<void> | undefined;
  #sweepAt = 0;
  #isFirstStep = true;
  #nudged = false;
  #stopped = false;
  #wake = (): void => {};

  constructor(id: string, machinery: Machinery) {
    this.#id = id;
    this.#machinery = machinery;
  }

  /** Resolves when the batch has ended or the feeder was stopped. `onDone` is called as soon as nudges count no more. */
  async run(onDone: () => void): Promise<void> {
    while (!this.#stopped) {
      this.#nudged = false;
      const isLive = await this.#step().catch((error) => this.#putOff(error));
      if (!isLive && !this.#nudged) break;
      do await this.#rest();
      while (!this.#nudged && this.#touched.size === 0 && Date.now() < this.#sweepAt);
    }
    onDone();
    for (const resolve of this.#awaitingSweep) resolve();
    await this.#loading;
  }

  /** Has a step taken at once. */
  nudge(): void {
    this.#nudged = true;
    this.#wake();
  }

  /** Resolves when the rows have caught up with all that their runs have done so far. */
  sweep(): Promise<void> {
    this.#sweepAt = 0;
    this.nudge();
    return new Promise((resolve) => this.#awaitingSweep.push(resolve));
  }

  /** One of the batch's runs has changed. Only a change that may free its place is worth a step of its own. */
  hear({ id, status, approvals }: RunRecord): void {
    this.#touched.add(id);
    if (hasEnded(status) || approvals > 0) this.nudge();
  }

  stop(): void {
    this.#stopped = true;
    this.nudge();
  }

  #rest(): Promise<void> {
    return new Promise((resolve) => {
      if (this.#nudged) return void setImmediate(resolve);
      const timer = setTimeout(resolve, TICK_MS);
      this.#wake = () => {
        this.#wake = () => {};
        clearTimeout(timer);
        // Runs end in groups, as they are committed. The rest of this group is heard first.
        setImmediate(resolve);
      };
    });
  }

  /** Gives whether the batch is still live. */
  async #step(): Promise<boolean> {
    const { services, runs, step } = this.#machinery;
    const sweep = Date.now() >= this.#sweepAt || this.#touched.size > 10 * WAITING_PER_STEP;
    const news = { touched: [...this.#touched], refused: new Map(this.#refused), sweep };
    const served = sweep ? this.#awaitingSweep.length : 0;
    this.#touched.clear();
    this.#refused.clear();
    if (sweep) this.#sweepAt = Date.now() + SWEEP_MS;

    const changed = await changeBatch(services.store, this.#id, (batch, tx) => {
      // The time for which no process fed it says nothing about its pace.
      if (this.#isFirstStep) batch.pace = [];
      return step(batch, tx, news);
    });
    this.#isFirstStep = false;
    if (!changed) return false;
    const { batch, result: orders } = changed;
    if (batch.loaded < batch.total) this.#loading ??= this.#load(batch);
    if (orders.sweepAgain) void this.sweep();
    else for (const resolve of this.#awaitingSweep.splice(0, served)) resolve();
    if (orders.cancels.length > 0 || (batch.status === 'CANCELING' && batch.counts.WAITING > 0)) this.nudge();

    const outcomes = await Promise.allSettled([
      ...orders.offers.map((offer) => this.#offer(batch, offer)),
      ...orders.cancels.map((runId) => runs.cancel(runId, batch.canceledBy ?? batch.startedBy)),
    ]);
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    return batch.endedAt === null;
  }

  async #load(batch: BatchRecord): Promise<void> {
    try {
      for await (const _ of loadRows(this.#machinery.services, batch)) {
        if (this.#stopped) break;
        this.nudge();
      }
    } catch (error) {
      this.#putOff(error);
      this.#loading = undefined;
    }
  }

  async #offer(batch: BatchRecord, offer: Offer): Promise<void> {
    const { services, dispatch } = this.#machinery;
    const { runId, row } = offer;
    const run = await this.#prepare(batch, offer).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      this.#refused.set(runId, { code: error.problems?.[0]?.code ?? error.code, message: error.message });
      this.nudge();
    });
    if (!run) return;
    const record = { ...run.record, id: runId, batchId: batch.id };
    try {
      await dispatch.accept({ ...run, record, setup: { ...run.setup, row } });
    } catch (error) {
      // A run's id is unique in the database, so of processes that offer the same row, all but one end here.
      if (!(await services.history.find(runId))) throw error;
    }
  }

  async #prepare(batch: BatchRecord, { inputs, retryOf }: Offer): Promise<Run> {
    const { services, runs } = this.#machinery;
    const { workflowId, version, dryRun, startedBy } = batch;
    if (retryOf !== null && (await services.history.find(retryOf))) return runs.prepareRetry(retryOf, {}, startedBy);
    const definition = await services.definitions.load(batch.definition);
    return prepareRun(services, { definition, workflowId, version, inputs, dryRun, startedBy });
  }

  /** Whatever was left undone is found by the next sweep. */
  #putOff(error: unknown): true {
    log.warn({ batchId: this.#id, reason: driverError(error).message }, 'A batch cannot go on, and will try again.');
    this.#sweepAt = Date.now() + TICK_MS;
    this.#nudged = this.#stopped;
    return true;
  }
}
