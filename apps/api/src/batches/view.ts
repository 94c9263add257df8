import { fileValueSchema } from '@weir/core';
import { z } from 'zod';
import { errorSchema, idSchema } from '../api/schemas.ts';
import { BATCH_STATUSES, ROW_STATUSES } from '../store/schema/batches.ts';
import { MAX_ATTACHMENTS } from './limits.ts';
import { timeLeftMs } from './pace.ts';
import { type BatchRecord, rowsLive } from './record.ts';

const GLIMPSE_CHARACTERS = 200;

export const cellText = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

/** The start of a value, for a table's cell. */
export function glimpse(value: unknown): string {
  const file = fileValueSchema.safeParse(value).data;
  const text = file ? (file.name ?? file.mime) : cellText(value);
  return text.length > GLIMPSE_CHARACTERS ? `${text.slice(0, GLIMPSE_CHARACTERS)}…` : text;
}

export const readingSchema = z.strictObject({
  sheet: z.string().optional(),
  headerLine: z.int().min(1).optional().meta({ description: 'The row of the file that names the columns.' }),
  columns: z
    .record(z.string(), z.int().min(0).nullable())
    .optional()
    .meta({ description: "By input: its column's place, from 0, or null for the input's default." }),
  files: z
    .record(z.string().max(255), idSchema)
    .refine((files) => Object.keys(files).length <= MAX_ATTACHMENTS, 'Attach at most 5,000 files to one batch.')
    .optional()
    .meta({ description: 'The ids of uploaded files, by the names that cells call them.' }),
});

export const previewSchema = z.object({
  sheets: z.array(z.string()),
  columns: z.array(z.string()),
  reading: readingSchema.required({ columns: true }),
  inputs: z.array(z.object({ name: z.string(), type: z.string(), default: z.string().nullable() })),
  sample: z
    .array(z.object({ line: z.number(), cells: z.array(z.object({ text: z.string(), isBad: z.boolean() })) }))
    .meta({ description: 'The first rows, with a cell for each input.' }),
  total: z.number(),
  problems: z
    .array(z.object({ message: z.string(), line: z.number().optional(), input: z.string().optional() }))
    .meta({ description: 'The first 50.' }),
  problemCount: z.number(),
});
export type Preview = z.infer<typeof previewSchema>;

export const batchSchema = z.object({
  id: z.string(),
  status: z.enum(BATCH_STATUSES),
  fileId: z.string(),
  fileName: z.string(),
  workflowId: z.string().nullable(),
  version: z.number().nullable(),
  workflowName: z.string(),
  dryRun: z.boolean(),
  startedBy: z.string(),
  createdAt: z.number(),
  endedAt: z.number().nullable(),
  rowsAtOnce: z.number(),
  total: z.number(),
  ended: z.number().meta({ description: 'How many rows have ended, in whatever way.' }),
  counts: z.record(z.enum(ROW_STATUSES), z.number()).meta({ description: 'Rows by status. WAITING is for a person.' }),
  costUsd: z.number().nullable().meta({ description: 'Over the calls whose price is known, retries included.' }),
  timeLeftMs: z.number().nullable().meta({ description: 'At the recent pace, and without waits for a person.' }),
});
export type BatchView = z.infer<typeof batchSchema>;

export const batchView = (batch: BatchRecord): BatchView =>
  batchSchema.parse({ ...batch, ended: batch.total - rowsLive(batch), timeLeftMs: timeLeftMs(batch, Date.now()) });

export const rowPageSchema = z.object({
  inputs: z.array(z.string()),
  outputs: z.array(z.string()),
  rows: z.array(
    z.object({
      row: z.number(),
      status: z.enum(ROW_STATUSES),
      runId: z.string().nullable(),
      cells: z.array(z.string()).meta({ description: 'The start of each input and then each output, as text.' }),
      error: errorSchema.extend({ node: z.string().optional() }).nullable(),
    }),
  ),
  hasMore: z.boolean(),
});
export type RowPage = z.infer<typeof rowPageSchema>;
