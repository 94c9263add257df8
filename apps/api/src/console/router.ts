import { operator, rest, router, viewer } from '../api/trpc.ts';
import { changeCues } from './changes.ts';
import { runPageInput } from './filter.ts';
import { countRuns, listRuns, runPageSchema } from './list.ts';
import { dismissFailures, forEachRun, manyRunsInput, outcomeSchema } from './many.ts';
import { overview, overviewInput } from './overview.ts';

const onMany = operator.input(manyRunsInput).output(outcomeSchema);

/** What is asked of many runs at once. It shares the `runs` namespace. */
export const consoleRouter = router({
  list: viewer
    .meta(rest('GET /runs', 'List runs, newest first'))
    .input(runPageInput)
    .output(runPageSchema)
    .query(({ ctx, input }) => listRuns(ctx.weir.store, input)),

  counts: viewer.query(({ ctx }) => countRuns(ctx.weir.store)),

  overview: viewer.input(overviewInput).query(({ ctx, input }) => overview(ctx.weir.store, input)),

  changes: viewer.subscription(({ ctx, signal }) => changeCues(ctx.weir.feed, signal)),

  cancelMany: onMany
    .meta(rest('POST /runs/cancel', 'Cancel several runs'))
    .mutation(({ ctx: { weir, actor }, input }) => forEachRun(input.ids, (id) => weir.runs.cancel(id, actor.name))),

  retryMany: onMany
    .meta(rest('POST /runs/retry', 'Retry several runs'))
    .mutation(({ ctx: { weir, actor }, input }) => forEachRun(input.ids, (id) => weir.runs.retry(id, {}, actor.name))),

  dismiss: onMany
    .meta(rest('POST /runs/dismiss', 'Mark failed runs as needing nobody'))
    .mutation(({ ctx: { weir, actor }, input }) => dismissFailures(weir.store, input.ids, actor.name)),
});
