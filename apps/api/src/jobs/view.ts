import { CAPABILITIES, JOB_STATUSES } from '@weir/core';
import { z } from 'zod';
import { errorSchema } from '../api/schemas.ts';
import type { Exchange } from '../providers/capabilities.ts';

export const jobSchema = z.object({
  id: z.string(),
  runId: z.string(),
  node: z.string(),
  item: z.number().nullable(),
  capability: z.enum(CAPABILITIES),
  model: z.string(),
  execution: z.enum(['inline', 'external-async']),
  status: z.enum(JOB_STATUSES),
  createdAt: z.number(),
  endedAt: z.number().nullable(),
  usage: z
    .object({
      inputTokens: z.number(),
      cachedInputTokens: z.number(),
      outputTokens: z.number(),
      characters: z.number(),
      seconds: z.number(),
    })
    .partial()
    .nullable(),
  costUsd: z.number().nullable().meta({ description: 'Null where the price is not known.' }),
  error: errorSchema.nullable(),
  handle: z.record(z.string(), z.string()).nullable(),
  prompt: z.string().nullable().meta({ description: 'The last message that a language model was sent.' }),
  reply: z
    .string()
    .nullable()
    .meta({ description: "A language model's text, before anything was stripped or parsed." }),
  exchanges: z
    .array(z.unknown() as z.ZodType<Exchange, Exchange>)
    .meta({ description: 'Each request as it was sent, with its raw reply.' }),
});

export const jobPageSchema = z.object({
  jobs: z.array(
    jobSchema
      .omit({ handle: true, prompt: true, reply: true, exchanges: true })
      .extend({ workflowName: z.string().nullable() }),
  ),
  next: z.string().optional().meta({ description: 'Give it as `before` for the next page. Missing on the last.' }),
});

export type JobPage = z.infer<typeof jobPageSchema>;
