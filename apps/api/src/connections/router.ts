import { CAPABILITIES, modelRefSchema } from '@weir/core';
import { z } from 'zod';
import { hasRole } from '../accounts/actor.ts';
import { admin, editor, rest, router, viewer } from '../api/trpc.ts';
import { connectionNameSchema, defaultModelsSchema } from '../config.ts';
import { Failure } from '../failure.ts';
import { Refusal } from '../refusal.ts';
import { findTarget } from './models.ts';
import { draftSchema } from './saved-connection.ts';
import {
  choiceOf,
  choiceSchema,
  connectionViewSchema,
  modelsSchema,
  presetViewSchema,
  presetViews,
  testSchema,
  viewOf,
} from './view.ts';

const nothing = z.object({}).optional();
const byName = z.strictObject({ name: connectionNameSchema });
const namedDraft = byName.extend({ connection: draftSchema });
const capabilitySchema = z.enum(CAPABILITIES);

export const connectionsRouter = router({
  choices: viewer
    .meta(rest('GET /models', 'List what each connection can do, and the default models'))
    .input(nothing)
    .output(
      z.object({
        connections: z.array(choiceSchema),
        defaults: defaultModelsSchema,
        readOnlyDefaults: z.array(capabilitySchema).meta({ description: 'Those that the config file sets.' }),
        mayChange: z.boolean(),
      }),
    )
    .query(async ({ ctx: { weir, actor } }) => ({
      connections: (await weir.connections.list()).map(choiceOf),
      defaults: await weir.connections.defaults(),
      readOnlyDefaults: CAPABILITIES.filter((capability) => weir.connections.configuredDefaults[capability]),
      mayChange: hasRole(actor, 'admin'),
    })),

  models: editor
    .meta(rest('GET /connections/{name}/models', "List a provider's models"))
    .input(byName)
    .output(z.object({ models: modelsSchema, error: z.string().optional() }))
    .query(async ({ ctx, input }) => {
      const connection = await ctx.weir.connections.get(input.name);
      try {
        return { models: await connection.models() };
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        const forOthers = 'The provider gave no list of models. An admin can test the connection.';
        return { models: [], error: hasRole(ctx.actor, 'admin') ? error.message : forOthers };
      }
    }),

  list: admin
    .meta(rest('GET /connections', 'List the connections, and the presets for new ones'))
    .input(nothing)
    .output(z.object({ connections: z.array(connectionViewSchema), presets: z.array(presetViewSchema) }))
    .query(async ({ ctx }) => ({
      connections: (await ctx.weir.connections.list()).map(viewOf),
      presets: presetViews(),
    })),

  create: admin
    .meta(rest('POST /connections', 'Add a connection'))
    .input(namedDraft)
    .output(connectionViewSchema)
    .mutation(async ({ ctx: { weir }, input }) => {
      await weir.connections.create(input.name, input.connection);
      return viewOf(await weir.connections.get(input.name));
    }),

  update: admin
    .meta(rest('PUT /connections/{name}', 'Change a connection'))
    .input(namedDraft)
    .output(connectionViewSchema)
    .mutation(async ({ ctx: { weir }, input }) => {
      await weir.connections.update(input.name, input.connection);
      return viewOf(await weir.connections.get(input.name));
    }),

  remove: admin
    .meta(rest('DELETE /connections/{name}', 'Remove a connection'))
    .input(byName)
    .output(z.object({}))
    .mutation(async ({ ctx, input }) => {
      await ctx.weir.connections.remove(input.name);
      return {};
    }),

  test: admin
    .meta(rest('POST /connections/test', 'Test a connection, a draft of one, or a change to one'))
    .input(namedDraft.partial())
    .output(testSchema)
    .mutation(async ({ ctx: { weir }, input: { name, connection } }) => {
      if (connection) return weir.connections.testDraft(connection, name);
      if (name === undefined) throw new Refusal('BAD_REQUEST', 'Give a name, a connection or both.');
      return (await weir.connections.get(name)).test();
    }),

  setDefault: admin
    .meta(rest('PUT /models/defaults/{capability}', 'Set or clear the default model for one kind of work'))
    .input(z.strictObject({ capability: capabilitySchema, model: modelRefSchema.nullable() }))
    .output(z.object({ defaults: defaultModelsSchema }))
    .mutation(async ({ ctx: { weir }, input: { capability, model } }) => {
      if (model !== null) {
        await findTarget(weir.connections, model, capability).catch((error) => {
          throw error instanceof Failure ? new Refusal('BAD_REQUEST', error.message) : error;
        });
      }
      await weir.connections.setDefault(capability, model);
      return { defaults: await weir.connections.defaults() };
    }),
});
