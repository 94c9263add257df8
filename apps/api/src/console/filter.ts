import { RUN_STATUSES } from '@weir/core';
import { z } from 'zod';
import { idSchema } from '../api/schemas.ts';
import { MAX_TIME_MS } from './run-ids.ts';

export const MAX_RUNS_PER_CALL = 200;

// A query string has only text, so each of these also takes the text form of its value.

const flag = z.union([z.boolean(), z.stringbool()], 'Give true or false.');

const listOf = <Item extends z.ZodType<string, string>>(item: Item) =>
  z.preprocess(
    (given: z.input<Item>[] | string) => (typeof given === 'string' ? given.split(',') : given),
    z.array(item).min(1).max(MAX_RUNS_PER_CALL),
  );

const TIME = 'Give a time such as 2027-01-31 or 2027-01-31T09:00:00Z, or milliseconds since 1970.';
const isoTime = z.union([z.iso.datetime({ offset: true }), z.iso.date()]).transform(Date.parse);
const digits = z.string().regex(/^\d+$/, TIME).transform(Number);
export const timeSchema = z.int(TIME).min(0, TIME).max(MAX_TIME_MS, TIME);
const time = z.union([z.number(), digits, isoTime], TIME).pipe(timeSchema);

export const runFilterSchema = z
  .strictObject({
    status: listOf(z.enum(RUN_STATUSES)).meta({ description: 'One state or several, with commas between them.' }),
    workflowId: idSchema,
    batchId: idSchema,
    dryRun: flag,
    since: time.meta({ description: 'Accepted at or after this time.' }),
    until: time.meta({ description: 'Accepted before this time.' }),
    search: idSchema.meta({ description: 'An id, or any part of one.' }),
    needsYou: flag.meta({ description: 'Waiting for an approval, or failed and neither retried nor dismissed.' }),
    ids: listOf(idSchema),
  })
  .partial();

export type RunFilter = z.output<typeof runFilterSchema>;

export const runPageInput = runFilterSchema.extend({
  cursor: idSchema.nullish().meta({ description: 'The nextCursor of the page before.' }),
  limit: z.coerce.number<number | string>().int().min(1).max(MAX_RUNS_PER_CALL).default(50),
});
