import { rest, router, viewer } from '../api/trpc.ts';
import { changeCues } from './changes.ts';
import { runPageInput } from './filter.ts';
import { countRuns, listRuns, runPageSchema } from './list.ts';

/** What is asked of many runs at once. It shares the `runs` namespace. */
export const consoleRouter = router({
  list: viewer
    .meta(rest('GET /runs', 'List runs, newest first'))
    .input(runPageInput)
    .output(runPageSchema)
    .query(({ ctx, input }) => listRuns(ctx.weir.store, input)),

  counts: viewer.query(({ ctx }) => countRuns(ctx.weir.store)),

  changes: viewer.subscription(({ ctx, signal }) => changeCues(ctx.weir.feed, signal)),
});
