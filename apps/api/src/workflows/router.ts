import { validate, workflowSchema } from '@weir/core';
import { z } from 'zod';
import { byId, problemSchema, versionSchema as version, workflowFile } from '../api/schemas.ts';
import { editor, rest, router, viewer } from '../api/trpc.ts';
import { listExamples } from './examples.ts';

const summarySchema = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  nodeCount: z.number(),
  revision: z.number(),
  latestVersion: z.number().nullable(),
  createdAt: z.number(),
  updatedAt: z.number(),
});

const publishedSchema = z.object({ version, note: z.string(), createdBy: z.string(), createdAt: z.number() });

export const workflowsRouter = router({
  validate: viewer
    .meta(rest('POST /validate', "List a workflow file's problems"))
    .input(z.strictObject({ workflow: workflowFile }))
    .output(z.object({ problems: z.array(problemSchema) }))
    .mutation(({ input }) => ({ problems: validate(input.workflow) })),

  list: viewer
    .meta(rest('GET /workflows', 'List saved workflows'))
    .input(z.object({}).optional())
    .output(z.object({ workflows: z.array(summarySchema) }))
    .query(async ({ ctx }) => ({ workflows: await ctx.weir.workflows.list() })),

  get: viewer
    .meta(rest('GET /workflows/{id}', 'Get a workflow with its draft'))
    .input(byId)
    .output(summarySchema.extend({ draft: workflowSchema }))
    .query(({ ctx, input }) => ctx.weir.workflows.get(input.id)),

  create: editor
    .meta(rest('POST /workflows', 'Save a workflow and, unless publish is false, publish it as version 1'))
    .input(z.strictObject({ workflow: workflowFile, publish: z.boolean().default(true) }))
    .output(z.object({ id: z.string(), version: version.nullable() }))
    .mutation(({ ctx, input }) =>
      ctx.weir.workflows.create(input.workflow, input.publish ? ctx.actor.name : undefined),
    ),

  saveDraft: editor
    .meta(rest('PUT /workflows/{id}/draft', 'Replace the draft; with revision, only if nobody else has'))
    .input(byId.extend({ workflow: workflowFile, revision: version.optional() }))
    .output(z.object({ revision: z.number() }))
    .mutation(async ({ ctx, input }) => ({
      revision: await ctx.weir.workflows.saveDraft(input.id, input.workflow, input.revision),
    })),

  publish: editor
    .meta(rest('POST /workflows/{id}/versions', 'Publish the draft as the next version'))
    .input(byId.extend({ note: z.string().max(1000).optional(), revision: version.optional() }))
    .output(z.object({ version }))
    .mutation(async ({ ctx, input }) => ({
      version: await ctx.weir.workflows.publish(input.id, ctx.actor.name, input.note, input.revision),
    })),

  versions: viewer
    .meta(rest('GET /workflows/{id}/versions', 'List the published versions, newest first'))
    .input(byId)
    .output(z.object({ versions: z.array(publishedSchema) }))
    .query(async ({ ctx, input }) => ({ versions: await ctx.weir.workflows.versions(input.id) })),

  version: viewer
    .meta(rest('GET /workflows/{id}/versions/{version}', 'Get a published version'))
    .input(byId.extend({ version: z.coerce.number<number>().pipe(version) }))
    .output(z.object({ workflow: workflowSchema }))
    .query(async ({ ctx, input }) => {
      const { definition } = await ctx.weir.workflows.version(input.id, input.version);
      return { workflow: definition.plan.workflow };
    }),

  remove: editor
    .meta(rest('DELETE /workflows/{id}', 'Delete a workflow; its runs stay'))
    .input(byId)
    .output(z.object({}))
    .mutation(({ ctx, input }) => ctx.weir.workflows.setDeleted(input.id, true).then(() => ({}))),

  restore: editor
    .meta(rest('POST /workflows/{id}/restore', 'Undo a deletion'))
    .input(byId)
    .output(z.object({}))
    .mutation(({ ctx, input }) => ctx.weir.workflows.setDeleted(input.id, false).then(() => ({}))),

  examples: viewer.query(listExamples),
});
