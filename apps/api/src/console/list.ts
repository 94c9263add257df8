import { and, count, desc, eq, gt, gte, inArray, isNotNull, isNull, like, lt, not, type SQL, sql } from 'drizzle-orm';
import { z } from 'zod';
import type { RunRecord } from '../runs/record.ts';
import { runSummarySchema } from '../runs/view.ts';
import type { Store } from '../store/store.ts';
import type { RunFilter, runPageInput } from './filter.ts';
import { acceptedWithin } from './run-ids.ts';

const listedRunSchema = runSummarySchema.extend({
  retriedAs: z.string().nullable().meta({ description: 'The latest retry of this run.' }),
  dismissedBy: z.string().nullable(),
  queuedBefore: z
    .number()
    .nullable()
    .meta({ description: 'On a run that waits for a free place: how many older runs wait for one too.' }),
});

export const runPageSchema = z.object({
  runs: z.array(listedRunSchema),
  nextCursor: z.string().nullable().meta({ description: 'Null on the last page.' }),
});

const awaitsApproval = ({ tables: { runs } }: Store): SQL =>
  sql`(${eq(runs.status, 'RUNNING')} and ${gt(runs.approvals, 0)})`;

const isOpenFailure = ({ tables: { runs } }: Store): SQL =>
  sql`(${eq(runs.status, 'FAILED')} and ${isNull(runs.dismissedBy)}
    and not exists (select 1 from ${runs} as retry where retry.retry_of = ${runs}.id))`;

function hasInId({ tables: { runs } }: Store, search: string): SQL {
  const part = search.trim().toLowerCase().replace(/^#/, '');
  if (z.uuid().safeParse(part).success) return eq(runs.id, part);
  if (!/^[\da-f-]+$/.test(part)) return sql`1 = 0`;
  return like(runs.id, `%${part}%`);
}

function matching(store: Store, filter: RunFilter): SQL | undefined {
  const { runs } = store.tables;
  const { status, workflowId, batchId, dryRun, since, until, search, needsYou, ids } = filter;
  const needed = sql`(${awaitsApproval(store)} or ${isOpenFailure(store)})`;
  return and(
    status && inArray(runs.status, status),
    workflowId ? eq(runs.workflowId, workflowId) : undefined,
    batchId ? eq(runs.batchId, batchId) : undefined,
    dryRun === undefined ? undefined : eq(runs.dryRun, dryRun),
    acceptedWithin(runs.id, since, until),
    search ? hasInId(store, search) : undefined,
    // The states are named again so that their index is used.
    needsYou ? and(inArray(runs.status, ['RUNNING', 'FAILED']), needed) : undefined,
    needsYou === false ? not(needed) : undefined,
    ids && inArray(runs.id, ids),
  );
}

/** One page of runs, newest first. Runs that arrive meanwhile never shift a later page. */
export async function listRuns(
  store: Store,
  { cursor, limit, ...filter }: z.output<typeof runPageInput>,
): Promise<z.infer<typeof runPageSchema>> {
  const { runs } = store.tables;
  const found = await store.db
    .select()
    .from(runs)
    .where(and(matching(store, filter), cursor ? lt(runs.id, cursor) : undefined))
    .orderBy(desc(runs.id))
    .limit(limit + 1);
  const page = found.slice(0, limit);
  const [retries, places] = await Promise.all([latestRetries(store, page), placesInQueue(store, page)]);
  return {
    runs: page.map((run) => ({
      ...run,
      retriedAs: retries.get(run.id) ?? null,
      queuedBefore: places.get(run.id) ?? null,
    })),
    nextCursor: found.length > limit ? (page.at(-1)?.id ?? null) : null,
  };
}

async function latestRetries({ db, tables: { runs } }: Store, page: RunRecord[]): Promise<Map<string | null, string>> {
  const ids = page.map(({ id }) => id);
  const retries = await db
    .select({ of: runs.retryOf, id: sql<string>`max(${runs.id})` })
    .from(runs)
    .where(and(isNotNull(runs.retryOf), inArray(runs.retryOf, ids)))
    .groupBy(runs.retryOf);
  return new Map(retries.map(({ of, id }) => [of, id]));
}

/** Counts from each queued run to the next, so the queue is walked once however many of them the page has. */
async function placesInQueue({ db, tables: { runs } }: Store, page: RunRecord[]): Promise<Map<string, number>> {
  const places = new Map<string, number>();
  let before = 0;
  let from = '';
  for (const { id } of page.filter(({ status }) => status === 'QUEUED').reverse()) {
    const [between] = await db
      .select({ runs: count() })
      .from(runs)
      .where(and(eq(runs.status, 'QUEUED'), gte(runs.id, from), lt(runs.id, id)));
    before += between?.runs ?? 0;
    places.set(id, before);
    from = id;
  }
  return places;
}

/** Counting stops here, so that it stays quick. */
const MAX_COUNT = 1000;

export async function countRuns(
  store: Store,
): Promise<Record<'running' | 'queued' | 'approvals' | 'failures', number>> {
  const { db, tables } = store;
  const { runs } = tables;
  const countOf = async (wanted: SQL): Promise<number> => {
    const some = db.select({ id: runs.id }).from(runs).where(wanted).limit(MAX_COUNT).as('counted');
    return (await db.select({ runs: count() }).from(some))[0]?.runs ?? 0;
  };
  return {
    running: await countOf(sql`${eq(runs.status, 'RUNNING')} and ${eq(runs.approvals, 0)}`),
    queued: await countOf(inArray(runs.status, ['ACCEPTED', 'QUEUED'])),
    approvals: await countOf(awaitsApproval(store)),
    failures: await countOf(isOpenFailure(store)),
  };
}
