import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, type Column, count, eq, inArray, type SQL, sql } from 'drizzle-orm';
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
  by: z.enum(['workflow', 'model']),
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
  /** How many completed, or used tokens, and have none. */
  unpriced: number;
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
    unpriced: sumWhere(sql`${table.costUsd} is null and (${completed} or ${tokens} > 0)`),
  };
}

function tokensOfCall({ dialect, tables: { jobs } }: Store): SQL {
  const usage = dialect === 'sqlite' ? jobs.usage : sql`${jobs.usage}::json`;
  return sql`coalesce(cast(${usage} ->> 'inputTokens' as bigint), 0) + coalesce(cast(${usage} ->> 'outputTokens' as bigint), 0)`;
}

type Query = z.infer<typeof overviewInput>;
type Sums = Promise<Omit<Slice, 'period'>[]>;

function runsWithin({ tables: { runs } }: Store, { workflowId }: Query, from?: number, to?: number): SQL | undefined {
  return and(acceptedWithin(runs.id, from, to), workflowId ? eq(runs.workflowId, workflowId) : undefined);
}

function sumRuns(store: Store, query: Query, from?: number, to?: number): Sums {
  const { runs } = store.tables;
  const key = sql<string>`coalesce(${runs.workflowId}, '')`;
  return store.db
    .select({ key, name: sql<string>`max(${runs.workflowName})`, ...tallyOf(runs, runs.startedAt, runs.tokens) })
    .from(runs)
    .where(and(runsWithin(store, query, from, to), eq(runs.dryRun, query.dryRun)))
    .groupBy(key);
}

/** A call counts in the period of its run, so that both add up to the same cost. */
async function sumCalls(store: Store, query: Query, from?: number, to?: number): Sums {
  if (query.dryRun) return [];
  const { db, tables } = store;
  const { runs, jobs } = tables;
  const wanted = query.workflowId
    ? inArray(
        jobs.runId,
        db
          .select({ id: runs.id })
          .from(runs)
          .where(runsWithin(store, query, from, to)),
      )
    : acceptedWithin(jobs.runId, from, to);
  return db
    .select({ key: jobs.model, name: jobs.model, ...tallyOf(jobs, jobs.createdAt, tokensOfCall(store)) })
    .from(jobs)
    .where(wanted)
    .groupBy(jobs.model);
}

export async function overview(store: Store, query: Query): Promise<Slice[]> {
  const { edges, by } = query;
  const slices: Slice[] = [];
  for (let period = 0; period < edges.length - 1; period++) {
    const sums = await (by === 'model' ? sumCalls : sumRuns)(store, query, edges[period], edges[period + 1]);
    for (const sum of sums) slices.push({ ...sum, period });
    // SQLite answers on the server's own thread, so other work gets a turn between the queries.
    await nextTurn();
  }
  return slices;
}
