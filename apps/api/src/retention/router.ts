import { z } from 'zod';
import { byId } from '../api/schemas.ts';
import { admin, rest, router, viewer } from '../api/trpc.ts';
import { manyRunsInput, outcomeSchema } from '../console/many.ts';
import { Refusal } from '../refusal.ts';
import { daysSchema, policySchema } from './retention.ts';

/** Runs are the audit record, so only an admin may delete any. */
export const retentionRouter = router({
  get: viewer
    .meta(rest('GET /retention', 'Get how long runs are kept'))
    .input(z.object({}).optional())
    .output(policySchema)
    .query(({ ctx }) => ctx.weir.retention.policy()),

  set: admin
    .meta(rest('PUT /retention', 'Set how long runs are kept'))
    .input(policySchema)
    .output(policySchema)
    .mutation(async ({ ctx, input }) => {
      await ctx.weir.retention.setPolicy(input);
      return input;
    }),

  countOlderThan: admin
    .input(z.strictObject({ days: daysSchema }))
    .query(({ ctx, input }) => ctx.weir.retention.countOlderThan(input.days)),

  deleteRun: admin
    .meta(rest('DELETE /runs/{id}', 'Delete a run, and the files that nothing else uses'))
    .input(byId)
    .output(byId)
    .mutation(async ({ ctx: { weir }, input }) => {
      await weir.history.record(input.id);
      const [refused] = (await weir.retention.delete([input.id])).refused;
      if (refused) throw new Refusal('CONFLICT', refused.message);
      return input;
    }),

  deleteRuns: admin
    .meta(rest('POST /runs/delete', 'Delete several runs'))
    .input(manyRunsInput)
    .output(outcomeSchema)
    .mutation(({ ctx, input }) => ctx.weir.retention.delete(input.ids)),
});
