import { z } from 'zod';
import { byId, idSchema } from '../api/schemas.ts';
import { editor, rest, router } from '../api/trpc.ts';
import { Deliveries } from './deliveries.ts';
import { checkTimetable } from './ticks.ts';
import { deliverySchema, settingsSchema, TICKS_SHOWN, timetableSchema, triggerSchema, triggerView } from './view.ts';

const secret = z.string().meta({ description: 'Shown only this once.' });

/** Even reading takes an editor, since a callback's address often has a token in it. */
export const triggersRouter = router({
  list: editor
    .meta(rest('GET /workflows/{id}/triggers', "List a workflow's webhooks, schedules and callbacks"))
    .input(byId)
    .output(z.object({ triggers: z.array(triggerSchema) }))
    .query(async ({ ctx: { weir }, input }) => {
      const triggers = await weir.triggers.list(input.id);
      return { triggers: await Promise.all(triggers.map((trigger) => triggerView(weir, trigger))) };
    }),

  create: editor
    .meta(rest('POST /workflows/{id}/triggers', 'Add a webhook, a schedule or a callback to a published workflow'))
    .input(byId.extend({ settings: settingsSchema }))
    .output(triggerSchema.extend({ secret: secret.optional() }))
    .mutation(async ({ ctx: { weir, actor }, input }) => {
      const { shown, ...trigger } = await weir.triggers.create(input.id, input.settings, actor.name);
      return { ...(await triggerView(weir, trigger)), secret: shown };
    }),

  get: editor
    .meta(rest('GET /triggers/{id}', 'Get a trigger'))
    .input(byId)
    .output(triggerSchema)
    .query(async ({ ctx: { weir }, input }) => triggerView(weir, await weir.triggers.get(input.id))),

  update: editor
    .meta(rest('PUT /triggers/{id}', "Replace a trigger's settings, or switch it on or off"))
    .input(byId.extend({ settings: settingsSchema.optional(), enabled: z.boolean().optional() }))
    .output(triggerSchema)
    .mutation(async ({ ctx: { weir }, input }) => triggerView(weir, await weir.triggers.update(input.id, input))),

  rotate: editor
    .meta(rest('POST /triggers/{id}/secret', 'Replace the secret of a webhook or a callback'))
    .input(byId)
    .output(z.object({ secret }))
    .mutation(async ({ ctx, input }) => ({ secret: await ctx.weir.triggers.rotate(input.id) })),

  remove: editor
    .meta(rest('DELETE /triggers/{id}', 'Delete a trigger, with its deliveries'))
    .input(byId)
    .output(z.object({}))
    .mutation(({ ctx, input }) => ctx.weir.triggers.remove(input.id).then(() => ({}))),

  deliveries: editor
    .meta(rest('GET /triggers/{id}/deliveries', "List a callback's deliveries, newest run first"))
    .input(
      byId.extend({
        limit: z.coerce.number<number>().int().min(1).max(200).default(50),
        before: idSchema.optional().meta({ description: 'The runId of the last delivery on the page before.' }),
      }),
    )
    .output(z.object({ deliveries: z.array(deliverySchema) }))
    .query(async ({ ctx: { weir }, input: { id, limit, before } }) => {
      await weir.triggers.get(id);
      return { deliveries: await new Deliveries(weir.store).list(id, limit, before) };
    }),

  resend: editor
    .meta(rest('POST /triggers/{id}/deliveries/{delivery}/resend', 'Send a delivery again, now'))
    .input(byId.extend({ delivery: idSchema }))
    .output(deliverySchema)
    .mutation(async ({ ctx: { weir }, input }) => {
      await weir.triggers.get(input.id);
      const delivery = await new Deliveries(weir.store).resend(input.id, input.delivery);
      weir.triggers.emit('change');
      return delivery;
    }),

  /** What a cron line would do, while it is typed. */
  preview: editor.input(timetableSchema).query(({ input }) => ({ nextTicks: checkTimetable(input, TICKS_SHOWN) })),
});
