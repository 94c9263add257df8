import { and, asc, eq, isNotNull } from 'drizzle-orm';
import { log } from '../log.ts';
import { Refusal } from '../refusal.ts';
import type { TriggerOutcome } from '../store/schema/triggers.ts';
import type { Weir } from '../weir.ts';
import { ticksAfter } from './ticks.ts';
import { starterOf, type TriggerOf } from './triggers.ts';

type Schedule = TriggerOf<'schedule'> & { nextTickAt: number };

const FIRED_AT_ONCE = 100;

/** A tick that is found later than this was missed. */
const GRACE_MS = 60_000;

/** Fires the schedules that are due, and gives the time of the next tick. */
export async function fireSchedules(weir: Weir): Promise<number | undefined> {
  const { triggers } = weir.store.tables;
  const soonest = (await weir.store.db
    .select()
    .from(triggers)
    .where(isNotNull(triggers.nextTickAt))
    .orderBy(asc(triggers.nextTickAt))
    .limit(FIRED_AT_ONCE)) as Schedule[];
  const due = soonest.filter(({ nextTickAt }) => nextTickAt <= Date.now());
  if (due.length === 0) return soonest[0]?.nextTickAt;

  for (const result of await Promise.allSettled(due.map((schedule) => fire(weir, schedule)))) {
    if (result.status === 'rejected') throw result.reason;
  }
  return Date.now();
}

/**
 * The run is stored first and the schedule moved on second. After a crash between the two, or in another process at
 * the same moment, the tick is fired again, and its idempotency key finds the run that it already has.
 */
async function fire(weir: Weir, schedule: Schedule): Promise<void> {
  const { id, settings, nextTickAt: tick } = schedule;
  const lastOutcome = await startRun(weir, schedule);
  // A run stands for all the ticks before it. With none, those that are not yet missed still get their turn.
  const dealtWithUntil = lastOutcome?.runId ? lastOutcome.at : Date.now() - GRACE_MS;
  const [nextTickAt = null] = ticksAfter(settings, Math.max(tick, dealtWithUntil), 1);
  const { triggers } = weir.store.tables;
  await weir.store.write((tx) =>
    tx
      .update(triggers)
      .set({ nextTickAt, lastOutcome })
      .where(and(eq(triggers.id, id), eq(triggers.nextTickAt, tick))),
  );
}

/** Throws where waiting may help, as with a full queue or disk, so that the tick stays due. */
async function startRun(weir: Weir, schedule: Schedule): Promise<TriggerOutcome | undefined> {
  const { id, workflowId, settings, nextTickAt: tick } = schedule;
  if (!settings.catchUp && Date.now() - tick > GRACE_MS) {
    return { at: Date.now(), error: `The tick at ${new Date(tick).toISOString()} was missed, and is not made up for.` };
  }
  try {
    const request = { workflowId, inputs: settings.inputs, idempotencyKey: `schedule ${id} ${tick}` };
    const run = await weir.runs.start(request, starterOf(schedule));
    return { at: run.createdAt, runId: run.id };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The workflow is deleted, or the tick has its run already, with inputs that were since edited.
    if (error.code === 'NOT_FOUND' || error.code === 'CONFLICT') return undefined;
    if (error.code !== 'BAD_REQUEST') throw error;
    log.warn({ triggerId: id, workflowId, reason: error.message }, 'A schedule could not start its run.');
    return { at: Date.now(), error: error.message };
  }
}
