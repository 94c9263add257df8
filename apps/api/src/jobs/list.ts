import { CAPABILITIES, JOB_STATUSES } from '@weir/core';
import { and, desc, eq, inArray, lt, or, type SQL, sql } from 'drizzle-orm';
import { z } from 'zod';
import { idSchema } from '../api/schemas.ts';
import type { Store } from '../store/store.ts';
import type { JobPage } from './view.ts';

export const jobQuerySchema = z.strictObject({
  runId: idSchema.optional(),
  status: z.enum(JOB_STATUSES).optional(),
  capability: z.enum(CAPABILITIES).optional(),
  search: idSchema.optional().meta({ description: "A part of the model or of the node's id." }),
  before: idSchema.optional().meta({ description: 'The `next` of the page before.' }),
  limit: z.coerce.number<number | string>().int().min(1).max(200).default(50),
});

function filterFor({ jobs }: Store['tables'], query: z.infer<typeof jobQuerySchema>): SQL | undefined {
  const { runId, status, capability, search, before } = query;
  const pattern = `%${search?.replace(/[!%_]/g, '!$&')}%`;
  const matches = [jobs.model, jobs.node].map((column) => sql`lower(${column}) like lower(${pattern}) escape '!'`);
  return and(
    runId ? eq(jobs.runId, runId) : undefined,
    status && eq(jobs.status, status),
    capability && eq(jobs.capability, capability),
    search ? or(...matches) : undefined,
    before ? lt(jobs.id, before) : undefined,
  );
}

/** Newest first, without evidence. The page's ids come from an index alone, and only their rows are read. */
export async function listJobs({ db, tables }: Store, query: z.infer<typeof jobQuerySchema>): Promise<JobPage> {
  const { jobs, runs } = tables;
  const { id, runId, node, item, capability, model, execution, status, createdAt, endedAt, usage, costUsd, error } =
    jobs;
  const summary = {
    id,
    runId,
    node,
    item,
    capability,
    model,
    execution,
    status,
    createdAt,
    endedAt,
    usage,
    costUsd,
    error,
  };
  const ids = db
    .select({ id })
    .from(jobs)
    .where(filterFor(tables, query))
    .orderBy(desc(id))
    .limit(query.limit + 1);
  const rows = await db
    .select({ ...summary, workflowName: runs.workflowName })
    .from(jobs)
    .leftJoin(runs, eq(runs.id, runId))
    .where(inArray(id, ids))
    .orderBy(desc(id));
  const page = rows.slice(0, query.limit);
  return { jobs: page, next: rows.length > page.length ? page.at(-1)?.id : undefined };
}
