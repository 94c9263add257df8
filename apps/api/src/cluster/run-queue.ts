import { RUN_LIVE_STATUSES } from '@weir/core';
import { createPostgresBackend, type PostgresConnectionOptions, Queue } from 'bullmq';
import { and, count, eq, inArray, lt } from 'drizzle-orm';
import { log } from '../log.ts';
import type { Services } from '../services.ts';
import { coalesce } from './coalesce.ts';

export const QUEUE_NAME = 'runs';

/** By then the process that accepted a run has added its job, unless it died first. */
const OVERDUE_MS = 5000;
const JOBS_AT_ONCE = 500;

export const queueConnection = (url: string): PostgresConnectionOptions => ({
  connectionString: url,
  migrate: true,
  max: 4,
  connectionTimeoutMillis: 10_000,
});

export const warnOfQueue = (error: Error): void =>
  log.warn({ reason: error.message }, 'The queue could not be reached.');

/**
 * One BullMQ job for each live run, named by the run's id. Adding a job that exists changes nothing, so jobs are added
 * after the run's commit, and again by any process that finds a run waiting.
 */
export class RunQueue {
  /** How many runs were queued when it was last swept. */
  length = 0;
  readonly add = coalesce((ids) => this.#add(ids));
  readonly #services: Services;
  readonly #queue;

  constructor(services: Services, url: string) {
    this.#services = services;
    this.#queue = new Queue(QUEUE_NAME, { connection: queueConnection(url) }, createPostgresBackend);
    this.#queue.on('error', warnOfQueue);
  }

  async ready(): Promise<void> {
    await this.#queue.waitUntilReady();
  }

  /** Gives the longest-queued runs a job, in case they have none. */
  async sweep(): Promise<void> {
    const { db, tables } = this.#services.store;
    const { runs } = tables;
    const queued = eq(runs.status, 'QUEUED');
    this.length = (await db.select({ runs: count() }).from(runs).where(queued))[0]?.runs ?? 0;
    if (this.length === 0) return;
    const overdue = and(queued, lt(runs.createdAt, Date.now() - OVERDUE_MS));
    const oldest = await db.select({ id: runs.id }).from(runs).where(overdue).orderBy(runs.id).limit(JOBS_AT_ONCE);
    this.add(oldest.map(({ id }) => id));
  }

  /** Runs that came from SQLite or from a command line that died have no job, nor do those that owe a provider a cancel. */
  async addUnfinished(): Promise<void> {
    const { store, jobs } = this.#services;
    const { runs } = store.tables;
    const live = await store.db
      .select({ id: runs.id })
      .from(runs)
      .where(inArray(runs.status, RUN_LIVE_STATUSES))
      .orderBy(runs.id);
    this.add([...live.map(({ id }) => id), ...(await jobs.runsWithOpenJobs())]);
  }

  close(): Promise<void> {
    return this.#queue.close();
  }

  async #add(ids: string[]): Promise<void> {
    // The database is the record of what became of a run, so a job that has ended is of no further use.
    const jobs = ids.map((jobId) => ({
      name: 'run',
      data: {},
      opts: { jobId, removeOnComplete: true, removeOnFail: true },
    }));
    for (let at = 0; at < jobs.length; at += JOBS_AT_ONCE) await this.#queue.addBulk(jobs.slice(at, at + JOBS_AT_ONCE));
  }
}
