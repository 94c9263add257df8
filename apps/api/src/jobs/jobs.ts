import type { UnitRef } from '@weir/core';
import { and, asc, eq } from 'drizzle-orm';
import { notFound } from '../refusal.ts';
import type { Store, Tables } from '../store/store.ts';

export type JobRecord = Tables['jobs']['$inferSelect'];

/** Reads ScenarioJobs. They are written with their run's events, by the engine. */
export class Jobs {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  async get(id: string): Promise<JobRecord> {
    const { jobs } = this.#store.tables;
    const [job] = await this.#store.db.select().from(jobs).where(eq(jobs.id, id));
    if (!job) throw notFound('job', id);
    return job;
  }

  /** Oldest first. */
  ofRun(runId: string, { node, item }: Partial<UnitRef> = {}): Promise<JobRecord[]> {
    const { jobs } = this.#store.tables;
    const wanted = and(
      eq(jobs.runId, runId),
      node === undefined ? undefined : eq(jobs.node, node),
      item === undefined ? undefined : eq(jobs.item, item),
    );
    return this.#store.db.select().from(jobs).where(wanted).orderBy(asc(jobs.id));
  }

  openOf(runId: string): Promise<JobRecord[]> {
    const { jobs } = this.#store.tables;
    return this.#store.db
      .select()
      .from(jobs)
      .where(and(eq(jobs.open, true), eq(jobs.runId, runId)));
  }

  async runsWithOpenJobs(): Promise<string[]> {
    const { jobs } = this.#store.tables;
    const rows = await this.#store.db.selectDistinct({ runId: jobs.runId }).from(jobs).where(eq(jobs.open, true));
    return rows.map(({ runId }) => runId);
  }
}
