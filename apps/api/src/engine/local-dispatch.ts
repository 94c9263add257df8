import { setTimeout as sleep } from 'node:timers/promises';
import { RUN_LIVE_STATUSES, type RunState } from '@weir/core';
import { and, asc, eq, inArray } from 'drizzle-orm';
import { FairQueue } from '../fair-queue.ts';
import { log } from '../log.ts';
import type { Command, Dispatch } from '../runs/dispatch.ts';
import type { Run } from '../runs/record.ts';
import type { Services } from '../services.ts';
import { driverError, notStored } from '../store/unavailable.ts';
import { Engine } from './engine.ts';
import { storeAsQueued } from './queued.ts';
import type { RunHost } from './run-host.ts';

export interface Capacity {
  /** Runs at work at once. Runs that only wait do not count. */
  working: number;
  /** Runs that may wait for a place before new ones are refused. */
  queued: number;
}

/** Few enough that a long queue leaves the event loop to requests, and enough to share their commits. */
const LOADED_AT_ONCE = 32;

/** After this many crashes a run is tried apart from the other suspects, so that only the guilty one is given up. */
const SUSPECT_CRASHES = 3;
/** The server first runs this long without the suspects, so that they are not blamed where it dies anyway. */
const CONTROL_MS = 1500;
const TRIAL_MS = 10_000;
const RETRY_MS = 1000;

/** Carries out runs in this process. The database is the queue's durable form: a restart rebuilds it from there. */
export class LocalDispatch implements Dispatch {
  readonly #services: Services;
  readonly #capacity: Capacity;
  readonly #engine: Engine;
  readonly #working = new Set<RunHost>();
  /** Run ids. Workflows take turns. */
  readonly #queue = new FairQueue<string>();
  #loading = 0;
  #stopped = false;

  constructor(services: Services, capacity: Capacity, engine = new Engine(services)) {
    this.#services = services;
    this.#capacity = capacity;
    this.#engine = engine;
    this.#engine.onChange = (host) => {
      if (host.isWorking) this.#working.add(host);
      else if (this.#working.delete(host)) this.#pump();
    };
  }

  async accept(run: Run): Promise<RunState | undefined> {
    if (this.#queue.size > 0 || !this.#hasRoom()) return this.#enqueue(run);
    try {
      const host = await this.#engine.beginNew(run);
      await host.log.stored();
      return host.state;
    } catch (error) {
      throw notStored(error);
    }
  }

  async send(runId: string, command: Command): Promise<void> {
    try {
      await (await this.#engine.take(runId, command))?.log.stored();
    } catch (error) {
      throw notStored(error);
    }
  }

  recover(batchId?: string): void {
    this.#recover(batchId).catch((error) =>
      log.error({ err: driverError(error) }, 'Unfinished runs could not be listed.'),
    );
  }

  stop(): Promise<void> {
    this.#stopped = true;
    return this.#engine.stop();
  }

  async #enqueue(run: Run): Promise<undefined> {
    await storeAsQueued(this.#services, this.#engine, run, this.#capacity.queued - this.#queue.size);
    this.#queue.push(run.record.workflowId ?? '', run.record.id);
    this.#pump();
  }

  async #recover(batchId: string | undefined): Promise<void> {
    const { store, jobs } = this.#services;
    const { runs } = store.tables;
    const unfinished = await store.db
      .select({ id: runs.id, workflowId: runs.workflowId, crashes: runs.crashes })
      .from(runs)
      .where(and(inArray(runs.status, RUN_LIVE_STATUSES), batchId ? eq(runs.batchId, batchId) : undefined))
      .orderBy(asc(runs.id));
    const live = new Set(unfinished.map(({ id }) => id));
    // A run that has ended may still owe a provider a cancel.
    for (const id of batchId ? [] : await jobs.runsWithOpenJobs()) if (!live.has(id)) this.#queue.push('', id);
    for (const { id, workflowId, crashes } of unfinished)
      if (crashes < SUSPECT_CRASHES) this.#queue.push(workflowId ?? '', id);
    this.#pump();

    await sleep(CONTROL_MS, undefined, { ref: false });
    for (const { id } of unfinished.filter(({ crashes }) => crashes >= SUSPECT_CRASHES)) {
      const host = await this.#take(id);
      const verdictAt = Date.now() + TRIAL_MS;
      while (host?.isWorking && Date.now() < verdictAt) await sleep(20, undefined, { ref: false });
    }
  }

  #hasRoom(): boolean {
    return this.#working.size + this.#loading < this.#capacity.working;
  }

  #pump(): void {
    while (!this.#stopped && this.#hasRoom() && this.#loading < LOADED_AT_ONCE) {
      const id = this.#queue.shift();
      if (id === undefined) return;
      this.#loading++;
      void this.#take(id).finally(() => {
        this.#loading--;
        this.#pump();
      });
    }
  }

  async #take(id: string): Promise<RunHost | undefined> {
    try {
      return this.#stopped ? undefined : await this.#engine.take(id);
    } catch (error) {
      log.error({ runId: id, reason: driverError(error).message }, 'A run could not be loaded, and is queued again.');
      await sleep(RETRY_MS, undefined, { ref: false });
      this.#queue.push('', id);
      return undefined;
    }
  }
}
