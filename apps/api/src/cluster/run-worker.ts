import { setTimeout as sleep } from 'node:timers/promises';
import { hasEnded } from '@weir/core';
import { createPostgresBackend, type Job, WaitingError, Worker } from 'bullmq';
import type { Engine } from '../engine/engine.ts';
import type { RunHost } from '../engine/run-host.ts';
import { log } from '../log.ts';
import { driverError } from '../store/unavailable.ts';
import type { Commands } from './commands.ts';
import { QUEUE_NAME, queueConnection, warnOfQueue } from './run-queue.ts';

const WORKER_OPTIONS = {
  // A dead worker's runs pass on after the lock and up to two checks.
  lockDuration: 8000,
  stalledInterval: 1500,
  // The engine counts a run's crashes itself, and ends it FAILED in its log.
  maxStalledCount: 1_000_000,
  // A run keeps its job while it waits, so capacity is kept by pausing, not by counting jobs.
  concurrency: 1_000_000,
  runRetryDelay: 1000,
};

const RETRY_MS = 1000;
/** Loading a run takes a few queries, and a worker that fetched jobs faster than that would only hoard them. */
const LOADED_AT_ONCE = 32;

/** Takes runs from the queue while it has room for them. It holds a run's job for as long as it hosts the run. */
export class RunWorker {
  readonly #engine: Engine;
  readonly #commands: Commands;
  readonly #capacity: number;
  readonly #worker;
  readonly #working = new Set<RunHost>();
  #loading = 0;
  #draining = false;

  constructor(url: string, engine: Engine, commands: Commands, capacity: number) {
    this.#engine = engine;
    this.#commands = commands;
    this.#capacity = capacity;
    engine.onChange = (host) => {
      if (host.isWorking) this.#working.add(host);
      else this.#working.delete(host);
      this.#regulate();
    };
    const options = { ...WORKER_OPTIONS, connection: queueConnection(url) };
    this.#worker = new Worker(QUEUE_NAME, (job, token) => this.#process(job, token), options, createPostgresBackend);
    this.#worker.on('error', warnOfQueue);
  }

  /** Takes no more runs, gives those at work some time to finish, and hands the rest back to the queue. */
  async drain(withinMs: number): Promise<void> {
    this.#draining = true;
    this.#regulate();
    const deadline = Date.now() + withinMs;
    while (this.#working.size + this.#loading > 0 && Date.now() < deadline) await sleep(20);
    await this.#engine.stop();
    await Promise.race([this.#worker.close(), sleep(WORKER_OPTIONS.lockDuration, undefined, { ref: false })]);
  }

  async #process(job: Job, token: string | undefined): Promise<void> {
    const runId = job.id as string;
    try {
      const host = await this.#load(runId);
      await host?.finished;
      if (!host || (hasEnded(host.state.status) && !host.log.isLost)) return;
    } catch (error) {
      log.warn({ runId, reason: driverError(error).message }, 'A run could not be loaded, and is queued again.');
      await sleep(RETRY_MS);
    }
    // If this fails too, the job's lock runs out, and that puts it back.
    await job.moveToWait(token).catch(() => {});
    throw new WaitingError();
  }

  async #load(runId: string): Promise<RunHost | undefined> {
    this.#loading++;
    this.#regulate();
    try {
      return await this.#commands.takeAndObey(runId);
    } finally {
      this.#loading--;
      this.#regulate();
    }
  }

  #regulate(): void {
    const isFull =
      this.#draining || this.#loading >= LOADED_AT_ONCE || this.#working.size + this.#loading >= this.#capacity;
    if (isFull !== this.#worker.isPaused()) void (isFull ? this.#worker.pause(true) : this.#worker.resume());
  }
}
