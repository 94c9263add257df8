import { RUN_STATUSES } from '@weir/core';
import { z } from 'zod';
import { valuesSchema } from '../api/schemas.ts';
import { DELIVERY_STATUSES } from '../store/schema/triggers.ts';
import type { Weir } from '../weir.ts';
import { ticksAfter } from './ticks.ts';
import type { Trigger } from './triggers.ts';

export const TICKS_SHOWN = 3;

export const timetableSchema = z.strictObject({
  cron: z.string().trim().max(200),
  timeZone: z.string().trim().max(100).default('UTC'),
});

const callbackUrlSchema = z
  .url({ protocol: /^https?$/, error: 'Give an address that starts with https:// or http://.', abort: true })
  .max(2000)
  .refine((url) => {
    const { username, password } = new URL(url);
    return !username && !password;
  }, 'Leave the user name and password out. The receiver can check the signature instead.');

export const settingsSchema = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('webhook'),
    bodyInput: z.string().optional().meta({ description: 'The input that takes the whole body.' }),
    wait: z.boolean().default(false).meta({ description: 'Replies when the run has ended, with its outputs.' }),
  }),
  timetableSchema.extend({
    type: z.literal('schedule'),
    inputs: valuesSchema.default({}),
    catchUp: z.boolean().default(true).meta({ description: 'Starts one run for the ticks missed while down.' }),
  }),
  z.strictObject({ type: z.literal('callback'), url: callbackUrlSchema }),
]);

export const triggerSchema = z.object({
  id: z.string(),
  workflowId: z.string(),
  settings: settingsSchema,
  enabled: z.boolean(),
  path: z.string().optional().meta({ description: "A webhook's address on this server." }),
  publicUrl: z.string().optional().meta({ description: 'The whole address, where WEIR_PUBLIC_URL is set.' }),
  nextTicks: z.array(z.number()).optional(),
  lastOutcome: z
    .object({
      at: z.number(),
      runId: z.string().optional(),
      status: z.enum(RUN_STATUSES).optional(),
      error: z.string().optional().meta({ description: 'Why no run was started.' }),
    })
    .nullable(),
  createdBy: z.string(),
  createdAt: z.number(),
});

export const deliverySchema = z.object({
  id: z.string().meta({ description: 'Sent as webhook-id.' }),
  runId: z.string(),
  status: z.enum(DELIVERY_STATUSES),
  dueAt: z.number().nullable(),
  attempts: z.array(
    z.object({
      at: z.number(),
      durationMs: z.number(),
      httpStatus: z.number().optional(),
      error: z.string().optional(),
    }),
  ),
  createdAt: z.number(),
});

export async function triggerView(
  { history, publicUrl }: Weir,
  trigger: Trigger,
): Promise<z.infer<typeof triggerSchema>> {
  const { id, workflowId, settings, enabled, lastOutcome, createdBy, createdAt } = trigger;
  const run = lastOutcome?.runId ? await history.find(lastOutcome.runId) : undefined;
  const path = `/hooks/${id}`;
  return {
    ...{ id, workflowId, settings, enabled, createdBy, createdAt },
    ...(settings.type === 'webhook' && { path, publicUrl: publicUrl && publicUrl.origin + path }),
    ...(settings.type === 'schedule' && { nextTicks: enabled ? ticksAfter(settings, Date.now(), TICKS_SHOWN) : [] }),
    lastOutcome: lastOutcome && { ...lastOutcome, status: run?.status },
  };
}
