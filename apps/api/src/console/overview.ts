import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, type Column, count, eq, type SQL, sql } from 'drizzle-orm';
import { z } from 'zod';
import { idSchema } from '../api/schemas.ts';
import type { Store } from '../store/store.ts';
import { timeSchema } from './filter.ts';
import { acceptedWithin } from './run-ids.ts';

const MAX_PERIODS = 100;

export const overviewInput = z.strictObject({
  /** Where the periods begin and end. The client says, since only it knows when its days begin. */
  edges: z
    .array(timeSchema)
    .min(2)
    .max(MAX_PERIODS + 1)
    .refine((edges) => edges.every((edge, index) => edge > (edges[index - 1] ?? -1)), 'Times must rise.'),
  workflowId: idSchema.optional(),
  dryRun: z.boolean(),
});

/** Sums over some runs, or over some provider calls. */
export interface Tally {
  count: number;
  failed: number;
  completed: number;
  /** Of those that completed. */
  totalMs: number;
  tokens: number;
  costUsd: number;
  /** How many have a known price. */
  priced: number;
}

/** One workflow's runs, or one model's calls, in one period. */
export interface Slice extends Tally {
  period: number;
  /** A workflow's id, or a model. Runs of workflows that were never saved share the empty key. */
  key: string;
  name: string;
}

const sumOf = (value: SQL | Column): SQL<number> => sql`coalesce(sum(${value}), 0)`.mapWith(Number);
const sumWhere = (condition: SQL, value: SQL = sql`1`): SQL<number> =>
  sumOf(sql`case when ${condition} then ${value} end`);

function tallyOf(table: Record<'status' | 'endedAt' | 'costUsd', Column>, startedAt: Column, tokens: SQL | Column) {
  const completed = sql`${table.status} = 'COMPLETED'`;
  return {
    count: count(),
    failed: sumWhere(sql`${table.status} in ('FAILED', 'TIMEOUT')`),
    completed: sumWhere(completed),
    totalMs: sumWhere(completed, sql`${table.endedAt} - ${startedAt}`),
    tokens: sumOf(tokens),
    costUsd: sumOf(table.costUsd),
    priced: count(table.costUsd),
  };
}

function tokensOfCall({ dialect, tables: { jobs } }: Store): SQL {
  const usage = dialect === 'sqlite' ? jobs.usage : sql`${jobs.usage}::json`;
  return sql`coalesce(cast(${usage} ->> 'inputTokens' as bigint), 0) + coalesce(cast(${usage} ->> 'outputTokens' as bigint), 0)`;
}

/** A call counts in the period of its run, so that both add up to the same cost. */
export async function overview(
  store: Store,
  { edges, workflowId, dryRun }: z.infer<typeof overviewInput>,
): Promise<{ workflows: Slice[]; models: Slice[] }> {
  const { db, tables } = store;
  const { runs, jobs } = tables;
  const workflows: Slice[] = [];
  const models: Slice[] = [];
  for (let period = 0; period < edges.length - 1; period++) {
    const within = (runId: Column): SQL | undefined => acceptedWithin(runId, edges[period], edges[period + 1]);
    const wanted = and(within(runs.id), workflowId ? eq(runs.workflowId, workflowId) : undefined);

    const byWorkflow = await db
      .select({
        key: sql<string>`coalesce(${runs.workflowId}, '')`.as('key'),
        name: sql<string>`max(${runs.workflowName})`,
        ...tallyOf(runs, runs.startedAt, runs.tokens),
      })
      .from(runs)
      .where(and(wanted, eq(runs.dryRun, dryRun)))
      .groupBy(({ key }) => key);
    for (const slice of byWorkflow) workflows.push({ ...slice, period });
    // SQLite answers on the server's own thread, so other work gets a turn between the queries.
    await nextTurn();
    if (dryRun || byWorkflow.length === 0) continue;

    const byModel = await db
      .select({ key: jobs.model, ...tallyOf(jobs, jobs.createdAt, tokensOfCall(store)) })
      .from(jobs)
      .where(
        workflowId ? sql`${jobs.runId} in ${db.select({ id: runs.id }).from(runs).where(wanted)}` : within(jobs.runId),
      )
      .groupBy(jobs.model);
    for (const slice of byModel) models.push({ ...slice, name: slice.key, period });
    await nextTurn();
  }
  return { workflows, models };
}
