import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { byId, idSchema, seqSchema, versionSchema, workflowFile } from '../api/schemas.ts';
import { admin, operator, rest, router, viewer } from '../api/trpc.ts';
import { Refusal } from '../refusal.ts';
import { mayBringWorkflow } from '../runs/router.ts';
import { ROW_STATUSES } from '../store/schema/batches.ts';
import { RETRYABLE } from './batches.ts';
import { deleteBatch } from './delete-batch.ts';
import { previewBatch } from './intake.ts';
import { MAX_ROWS_AT_ONCE } from './limits.ts';
import { rowPage } from './results.ts';
import { type BatchView, batchSchema, batchView, previewSchema, readingSchema, rowPageSchema } from './view.ts';

/** A batch changes with every row, in any process. Reading its one record this often is cheaper than hearing of each. */
const WATCH_EVERY_MS = 200;

const previewInput = z.strictObject({
  workflow: workflowFile.optional(),
  workflowId: idSchema.optional(),
  version: versionSchema.optional(),
  fileId: idSchema.meta({ description: 'An uploaded CSV, TSV, XLSX or JSON Lines file.' }),
  reading: readingSchema.optional().meta({ description: 'What is left out here is worked out from the file.' }),
});

const startInput = previewInput.extend({
  dryRun: z.boolean().optional(),
  rowsAtOnce: z.int().min(1).max(MAX_ROWS_AT_ONCE).optional(),
  ifRepeated: z.enum(['reuse', 'replace']).optional().meta({
    description:
      'Where the same workflow, file, reading and dryRun were started with this option before: give that batch, or a new one.',
  }),
});

const limit = z.coerce.number<number | string>().int().min(1).max(200).default(50);

export const batchesRouter = router({
  preview: mayBringWorkflow
    .meta(rest('POST /batches/preview', "Match a file's columns to a workflow's inputs, and check every row"))
    .input(previewInput)
    .output(previewSchema)
    .mutation(({ ctx, input }) => previewBatch(ctx.weir, input)),

  start: mayBringWorkflow
    .meta(rest('POST /batches', 'Start a run for each row of a file'))
    .input(startInput)
    .output(batchSchema.extend({ isNew: z.boolean() }))
    .mutation(async ({ ctx, input }) => {
      const { batch, isNew } = await ctx.weir.batches.start(input, ctx.actor.name);
      return { ...batchView(batch), isNew };
    }),

  list: viewer
    .meta(rest('GET /batches', 'List batches, newest first'))
    .input(z.strictObject({ before: idSchema.optional(), limit }))
    .output(z.object({ batches: z.array(batchSchema), hasMore: z.boolean() }))
    .query(async ({ ctx, input }) => {
      const found = await ctx.weir.batches.list({ ...input, limit: input.limit + 1 });
      return { batches: found.slice(0, input.limit).map(batchView), hasMore: found.length > input.limit };
    }),

  get: viewer
    .meta(rest('GET /batches/{id}', 'Get a batch and its progress'))
    .input(byId)
    .output(batchSchema)
    .query(async ({ ctx, input }) => batchView(await ctx.weir.batches.get(input.id))),

  /** The batch as it is now, and again whenever it has changed. */
  watch: viewer.input(byId).subscription(async function* ({ ctx, input, signal }): AsyncGenerator<BatchView> {
    for (let last = ''; !signal?.aborted; await sleep(WATCH_EVERY_MS)) {
      const batch = await ctx.weir.batches.get(input.id);
      const now = JSON.stringify(batch);
      if (now !== last) yield batchView(batch);
      last = now;
    }
  }),

  rows: viewer
    .meta(rest('GET /batches/{id}/rows', "List a batch's rows in order"))
    .input(byId.extend({ status: z.enum(ROW_STATUSES).optional(), after: seqSchema.optional(), limit }))
    .output(rowPageSchema)
    .query(async ({ ctx: { weir }, input }) => rowPage(weir, await weir.batches.get(input.id), input, input.limit)),

  pause: operator
    .meta(rest('POST /batches/{id}/pause', 'Start no more rows'))
    .input(byId)
    .output(batchSchema)
    .mutation(async ({ ctx, input }) => batchView(await ctx.weir.batches.pause(input.id))),

  resume: operator
    .meta(rest('POST /batches/{id}/resume', 'Go on with a paused batch'))
    .input(byId)
    .output(batchSchema)
    .mutation(async ({ ctx, input }) => batchView(await ctx.weir.batches.resume(input.id))),

  cancel: operator
    .meta(rest('POST /batches/{id}/cancel', 'Cancel every row that has not ended'))
    .input(byId)
    .output(batchSchema)
    .mutation(async ({ ctx, input }) => batchView(await ctx.weir.batches.cancel(input.id, ctx.actor.name))),

  retry: operator
    .meta(rest('POST /batches/{id}/retry', 'Run the failed rows again, reusing the nodes that completed'))
    .input(byId.extend({ rows: z.array(z.enum(RETRYABLE)).default(['FAILED']) }))
    .output(batchSchema)
    .mutation(async ({ ctx, input }) => batchView(await ctx.weir.batches.retry(input.id, input.rows))),

  remove: admin
    .meta(rest('DELETE /batches/{id}', 'Delete an ended batch with its runs'))
    .input(byId)
    .output(byId)
    .mutation(async ({ ctx: { weir }, input }) => {
      await weir.batches.get(input.id);
      const obstacle = await deleteBatch(weir.store, input.id);
      weir.retention.tidySoon();
      if (obstacle) throw new Refusal('CONFLICT', obstacle);
      return input;
    }),
});
