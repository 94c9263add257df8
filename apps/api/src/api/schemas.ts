import type { Values } from '@weir/core';
import { z } from 'zod';

/** Any text may be looked up, but PostgreSQL cannot be asked about a NUL. */
export const idSchema = z
  .string()
  .min(1)
  .max(200)
  .refine((text) => !text.includes('\0'), 'An id holds no NUL.');

export const byId = z.strictObject({ id: idSchema });

/** Passed on as it came, so that validation can report all of its problems in its own words. */
export const workflowFile = z.unknown().meta({ description: 'A workflow file.' });

export const valuesSchema = z.record(z.string(), z.unknown()) as z.ZodType<Values, Values>;

export const errorSchema = z.object({ code: z.string(), message: z.string(), item: z.number().optional() });

export const problemSchema = z.object({
  code: z.string(),
  message: z.string(),
  path: z.array(z.union([z.string(), z.number()])),
  node: z.string().optional(),
  port: z.string().optional(),
  field: z.string().optional(),
  edge: z.object({ from: z.string(), to: z.string() }).optional(),
});

export const seqSchema = z.coerce
  .number<number | string>()
  .int()
  .min(0)
  .max(2 ** 31 - 1);

export const versionSchema = z
  .int()
  .min(1)
  .max(2 ** 31 - 1);
