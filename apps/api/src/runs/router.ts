import { type TrackedEnvelope, tracked } from '@trpc/server';
import { budgetSchema, findNode, type RunEvent } from '@weir/core';
import { z } from 'zod';
import { requireRole } from '../accounts/access.ts';
import { byId, idSchema, seqSchema, valuesSchema, versionSchema, workflowFile } from '../api/schemas.ts';
import { editor, operator, rest, router, viewer } from '../api/trpc.ts';
import { jobSchema } from '../jobs/view.ts';
import { notFound } from '../refusal.ts';
import { follow } from './follow.ts';
import { previewTemplate, previewTemplateInput, tryChecks, tryChecksInput } from './try-out.ts';
import { nodeDetail, nodeDetailSchema, runSchema, runSummarySchema } from './view.ts';

const runOptions = {
  workflow: workflowFile.optional(),
  inputs: valuesSchema.optional(),
  budget: budgetSchema.optional(),
  upTo: z.string().optional().meta({ description: 'Runs only this node and what it needs.' }),
  wait: z.boolean().optional().meta({ description: 'Replies when the run has ended.' }),
};

const byNode = byId.extend({ node: idSchema });

/** Running a workflow of one's own writing is editing. */
export const mayBringWorkflow = operator.use(async ({ ctx, getRawInput, next }) => {
  if (((await getRawInput()) as { workflow?: unknown } | undefined)?.workflow !== undefined)
    requireRole(ctx.actor, 'editor');
  return next();
});

export const runsRouter = router({
  start: mayBringWorkflow
    .meta(rest('POST /runs', 'Start a run'))
    .input(
      z.strictObject({
        ...runOptions,
        workflowId: idSchema.optional(),
        version: versionSchema.optional(),
        dryRun: z.boolean().optional(),
        idempotencyKey: z.string().min(1).max(1000).optional(),
      }),
    )
    .output(runSchema)
    .mutation(({ ctx, input }) => ctx.weir.runs.start(input, ctx.actor.name)),

  retry: mayBringWorkflow
    .meta(rest('POST /runs/{id}/retry', 'Start a new run that reuses what this one completed'))
    .input(byId.extend({ ...runOptions, from: z.array(z.string()).optional() }))
    .output(runSchema)
    .mutation(({ ctx, input: { id, ...request } }) => ctx.weir.runs.retry(id, request, ctx.actor.name)),

  cancel: operator
    .meta(rest('POST /runs/{id}/cancel', 'Cancel a run'))
    .input(byId)
    .output(runSchema)
    .mutation(async ({ ctx, input }) => {
      await ctx.weir.runs.cancel(input.id, ctx.actor.name);
      return ctx.weir.runs.get(input.id);
    }),

  approve: operator
    .meta(rest('POST /runs/{id}/nodes/{node}/approval', 'Answer a node that waits for a person'))
    .input(byNode.extend({ approve: z.boolean() }))
    .output(runSchema)
    .mutation(({ ctx, input }) => ctx.weir.runs.answer(input.id, input.node, input.approve, ctx.actor.name)),

  get: viewer
    .meta(rest('GET /runs/{id}', 'Get a run'))
    .input(byId)
    .output(runSchema)
    .query(({ ctx, input }) => ctx.weir.runs.get(input.id)),

  node: viewer
    .meta(rest('GET /runs/{id}/nodes/{node}', "Get one node's inputs, outputs and items, however large"))
    .input(byNode)
    .output(nodeDetailSchema)
    .query(async ({ ctx, input }) => {
      const { state } = await ctx.weir.runs.replay(input.id);
      const node = findNode(state, input.node);
      if (!node) throw notFound('node', input.node);
      return nodeDetail(state, node);
    }),

  value: viewer
    .meta(rest('GET /runs/{id}/values/{sha256}', 'Get a large output that an event names under stored'))
    .input(byId.extend({ sha256: idSchema }))
    .output(z.object({ value: z.unknown() }))
    .query(async ({ ctx, input }) => ({ value: await ctx.weir.history.value(input.id, input.sha256) })),

  jobs: viewer
    .meta(rest('GET /runs/{id}/jobs', "List a run's provider calls with their evidence, oldest first"))
    .input(byId.extend({ node: idSchema.optional(), item: seqSchema.optional() }))
    .output(z.object({ jobs: z.array(jobSchema) }))
    .query(async ({ ctx, input: { id, ...unit } }) => {
      await ctx.weir.history.record(id);
      return { jobs: await ctx.weir.jobs.ofRun(id, unit) };
    }),

  /** What a client needs to fold a run's events itself: `createRun(planOf(workflow), inputs, dryRun)`. */
  open: viewer.input(byId).query(async ({ ctx: { weir }, input }) => {
    const { record, definition, inputs, setup } = await weir.history.open(await weir.history.record(input.id));
    return { ...runSummarySchema.parse(record), ...setup, inputs, workflow: definition.plan.workflow };
  }),

  /** Batches of events. After a cut, the client's `lastEventId` resumes it with no gap or repeat. */
  events: viewer.input(byId.extend({ lastEventId: seqSchema.nullish() })).subscription(async function* ({
    ctx,
    input,
    signal,
  }): AsyncGenerator<TrackedEnvelope<RunEvent[]>> {
    for await (const events of follow(ctx.weir, input.id, input.lastEventId ?? 0, signal)) {
      yield tracked(String(events.at(-1)?.seq), events);
    }
  }),

  tryChecks: editor.input(tryChecksInput).mutation(({ ctx, input }) => tryChecks(ctx.weir, input)),

  previewTemplate: editor.input(previewTemplateInput).mutation(({ ctx, input }) => previewTemplate(ctx.weir, input)),
});
