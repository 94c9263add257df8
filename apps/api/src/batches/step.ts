import { hasEnded, type RunError } from '@weir/core';
import { and, asc, eq, gt, inArray, isNull, or, type SQL, sql } from 'drizzle-orm';
import { v7 as uuid } from 'uuid';
import type { RunRecord } from '../runs/record.ts';
import { placeholders } from '../store/placeholders.ts';
import type { BatchStatus, RowStatus } from '../store/schema/batches.ts';
import { type Db, perConnection, type Tables } from '../store/store.ts';
import { nextPace } from './pace.ts';
import { type BatchRecord, moveCount, type RowRecord, rowsLive } from './record.ts';

/** Any number of rows may wait for a person, so a step looks at only so many of them. */
export const WAITING_PER_STEP = 500;

/** A row whose run has an id, and is yet to be accepted. */
export type Offer = Pick<RowRecord, 'row' | 'inputs' | 'retryOf'> & { runId: string };

export interface News {
  /** Runs that have changed. */
  touched: string[];
  /** Rows that no run could be made of, by the id that it was to have. */
  refused: Map<string, RunError>;
  /** Also look for what no news tells of: changes that were missed, and rows that a dead process took. */
  sweep: boolean;
}

export interface Orders {
  offers: Offer[];
  cancels: string[];
  /** The sweep found more than one step can take. */
  sweepAgain: boolean;
}

type RunFacts = Pick<RunRecord, 'status' | 'approvals' | 'crashes' | 'error' | 'costUsd'>;

/** A run keeps its place while another of its branches is at work, which is when its count of crashes is written ahead. */
function rowStatusOf({ status, approvals, crashes }: RunFacts): RowStatus {
  if (hasEnded(status)) return status as RowStatus;
  return approvals > 0 && crashes === 0 ? 'WAITING' : 'RUNNING';
}

function endOf({ status, counts }: BatchRecord): BatchStatus {
  if (status === 'CANCELING') return 'CANCELED';
  return counts.FAILED > 0 ? 'FAILED' : counts.CANCELED > 0 ? 'CANCELED' : 'COMPLETED';
}

function queriesOn(tx: Db, { batchRows: rows, runs }: Tables) {
  const batchId = sql.placeholder('batchId');
  const having = (status: RowStatus): SQL | undefined => and(eq(rows.batchId, batchId), eq(rows.status, status));
  const theRow = and(eq(rows.batchId, batchId), eq(rows.row, sql.placeholder('row')));
  const { status, approvals, crashes, error, costUsd } = runs;
  const withRuns = (where: SQL | undefined) =>
    tx
      .select({
        ...{ row: rows.row, runId: rows.runId, status: rows.status, costUsd: rows.costUsd },
        run: { status, approvals, crashes, error, costUsd },
      })
      .from(rows)
      .leftJoin(runs, eq(runs.id, rows.runId))
      .where(where);
  const offers = (where: SQL | undefined) =>
    tx.select({ row: rows.row, inputs: rows.inputs, retryOf: rows.retryOf }).from(rows).where(where);
  const movedOn = or(isNull(runs.id), eq(approvals, 0), gt(runs.endedAt, 0));
  return {
    running: withRuns(having('RUNNING')).prepare('batch_running'),
    waiting: withRuns(having('WAITING')).limit(WAITING_PER_STEP).prepare('batch_waiting'),
    answered: withRuns(and(having('WAITING'), movedOn))
      .limit(WAITING_PER_STEP)
      .prepare('batch_answered'),
    ofRuns: (ids: string[]) => withRuns(inArray(rows.runId, ids)),
    next: offers(having('PENDING')).orderBy(asc(rows.row)).limit(sql.placeholder('room')).prepare('batch_next'),
    offer: offers(theRow).prepare('batch_offer'),
    take: tx
      .update(rows)
      .set(placeholders(rows, ['status', 'runId']))
      .where(theRow)
      .prepare('batch_take'),
    settle: tx
      .update(rows)
      .set(placeholders(rows, ['status', 'error', 'costUsd']))
      .where(theRow)
      .prepare('batch_settle'),
    cancelPending: tx.update(rows).set({ status: 'CANCELED' }).where(having('PENDING')).prepare('batch_cancel'),
  };
}

export const RUN_DELETED: RunError = { code: 'RUN_DELETED', message: "This row's run was deleted." };

/**
 * Makes the function that moves a locked batch on: rows take the state of their runs, and the places that this frees go
 * to the next rows. It only writes. What is to be done about runs it returns, for after the commit.
 */
export function stepper(tables: Tables): (batch: BatchRecord, tx: Db, news: News) => Promise<Orders> {
  const queriesFor = perConnection((tx) => queriesOn(tx, tables));

  return async (batch, tx, { touched, refused, sweep }) => {
    const orders: Orders = { offers: [], cancels: [], sweepAgain: false };
    if (batch.endedAt !== null) return orders;
    const queries = queriesFor(tx);
    const { id: batchId, counts } = batch;
    const isCanceling = batch.status === 'CANCELING';

    const live = await queries.running.execute({ batchId });
    if (counts.WAITING > 0) {
      const waiting = isCanceling
        ? await queries.waiting.execute({ batchId })
        : await (sweep ? queries.answered.execute({ batchId }) : queries.ofRuns(touched));
      live.push(...waiting.filter(({ status }) => status === 'WAITING'));
      orders.sweepAgain = sweep && waiting.length === WAITING_PER_STEP;
    }

    for (const { row, run, ...was } of live) {
      const runId = was.runId as string;
      const lost = run ? undefined : was.status === 'WAITING' ? RUN_DELETED : refused.get(runId);
      const status = run ? rowStatusOf(run) : lost ? 'FAILED' : was.status;
      const costUsd = run?.costUsd ?? was.costUsd;
      if (status !== was.status || costUsd !== was.costUsd) {
        await queries.settle.execute({ batchId, row, status, costUsd, error: run?.error ?? lost ?? null });
        moveCount(batch, was.status, status);
        if (costUsd !== null) batch.costUsd = (batch.costUsd ?? 0) + costUsd - (was.costUsd ?? 0);
      }
      if (run && isCanceling && !hasEnded(status)) orders.cancels.push(runId);
      if (!run && !lost && sweep)
        for (const offer of await queries.offer.execute({ batchId, row })) orders.offers.push({ ...offer, runId });
    }

    const room = batch.rowsAtOnce - counts.RUNNING;
    if (batch.status === 'RUNNING' && room > 0 && counts.PENDING > 0) {
      for (const next of await queries.next.execute({ batchId, room })) {
        const runId = uuid();
        await queries.take.execute({ batchId, row: next.row, status: 'RUNNING', runId });
        moveCount(batch, 'PENDING', 'RUNNING');
        orders.offers.push({ ...next, runId });
      }
    }
    if (isCanceling && counts.PENDING > 0 && batch.loaded === batch.total) {
      await queries.cancelPending.execute({ batchId });
      moveCount(batch, 'PENDING', 'CANCELED', counts.PENDING);
    }

    if (rowsLive(batch) === 0) {
      batch.status = endOf(batch);
      batch.endedAt = Date.now();
    }
    batch.pace = nextPace(batch, Date.now());
    return orders;
  };
}
