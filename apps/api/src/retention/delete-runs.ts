import { setImmediate as nextTurn } from 'node:timers/promises';
import { RUN_LIVE_STATUSES } from '@weir/core';
import { and, inArray, type SQL, sql } from 'drizzle-orm';
import type { Outcome } from '../console/many.ts';
import type { RunRecord } from '../runs/record.ts';
import { BATCH_LIVE_STATUSES } from '../store/schema/batches.ts';
import type { Store } from '../store/store.ts';
import { mentionsIn } from './mentions.ts';
import { release } from './sweep-artifacts.ts';

/** A transaction deletes runs until it has this many of them and their calls, so that no commit waits long for it. */
const WORK_PER_TRANSACTION = 100;

/** Why a run must stay, or null. */
function reasonToKeep({ tables: { runs, jobs, batches } }: Store): SQL<string | null> {
  return sql`case
    when ${inArray(runs.status, RUN_LIVE_STATUSES)}
      then 'This run has not ended. Cancel it first.'
    when exists (select 1 from ${runs} as retry where retry.retry_of = ${runs}.id and retry.ended_at is null)
      then 'A retry that has not ended reuses this run. Wait for it, or cancel it.'
    when exists (select 1 from ${batches} as batch where batch.id = ${runs}.batch_id and batch.status in ${BATCH_LIVE_STATUSES})
      then 'This run belongs to a batch that has not ended. Wait for it, or cancel it.'
    when exists (select 1 from ${jobs} as job where job.run_id = ${runs}.id and job.open = true)
      then 'A provider has yet to be told to cancel a task of this run. Try again in a minute.'
    end`;
}

type Doomed = Pick<RunRecord, 'id' | 'calls' | 'endedAt'>;

function inTransactions(runs: Doomed[]): Doomed[][] {
  const groups: Doomed[][] = [];
  let work = Infinity;
  for (const run of runs) {
    work += 1 + run.calls;
    if (work > WORK_PER_TRANSACTION) {
      groups.push([]);
      work = 1 + run.calls;
    }
    groups.at(-1)?.push(run);
  }
  return groups;
}

/** Each run goes whole, in the transaction that also notes its files for the sweep, so a crash leaves nothing behind. */
async function deleteTogether(store: Store, doomed: Doomed[]): Promise<string[]> {
  const { runs, runInputs, runEvents, runValues, jobs } = store.tables;
  const ids = doomed.map(({ id }) => id);
  const files = new Set<string>();
  for (const name of ['runInputs', 'runEvents', 'runValues'] as const) {
    const theirs = inArray(store.tables[name].runId, ids);
    for await (const mentioned of mentionsIn(store, name, theirs)) for (const id of mentioned) files.add(id);
  }
  return store.write(async (tx) => {
    const deleted = await tx
      .delete(runs)
      .where(and(inArray(runs.id, ids), sql`${reasonToKeep(store)} is null`))
      .returning({ id: runs.id });
    const gone = deleted.map(({ id }) => id);
    for (const table of [runInputs, runEvents, runValues, jobs])
      await tx.delete(table).where(inArray(table.runId, gone));
    await release(store, tx, [...files], Math.max(...doomed.map(({ endedAt }) => endedAt ?? 0)));
    return gone;
  });
}

/** Deletes those of the runs that may go, with their inputs, events, large values and jobs. */
export async function deleteRuns(store: Store, ids: string[]): Promise<Outcome> {
  const { runs } = store.tables;
  const found = await store.db
    .select({ id: runs.id, calls: runs.calls, endedAt: runs.endedAt, reason: reasonToKeep(store) })
    .from(runs)
    .where(inArray(runs.id, ids));
  const done = new Set<string>();
  for (const doomed of inTransactions(found.filter(({ reason }) => reason === null))) {
    for (const id of await deleteTogether(store, doomed)) done.add(id);
    await nextTurn();
  }
  const reasons = new Map(found.map(({ id, reason }) => [id, reason ?? 'This run changed meanwhile. Try again.']));
  const kept = ids.filter((id) => !done.has(id));
  return {
    done: [...done],
    refused: kept.map((id) => ({ id, message: reasons.get(id) ?? `There is no run "${id}".` })),
  };
}
