import { and, eq, inArray } from 'drizzle-orm';
import { z } from 'zod';
import { toRefusal } from '../api/errors.ts';
import { idSchema } from '../api/schemas.ts';
import type { Store } from '../store/store.ts';
import { MAX_RUNS_PER_CALL } from './filter.ts';

/** Enough to share commits, and few enough that large runs are not all in memory together. */
const AT_ONCE = 20;

export const manyRunsInput = z.strictObject({
  ids: z
    .array(idSchema)
    .min(1)
    .max(MAX_RUNS_PER_CALL)
    .transform((ids) => [...new Set(ids)]),
});

export const outcomeSchema = z.object({
  done: z.array(z.string()),
  refused: z.array(z.object({ id: z.string(), message: z.string() })),
});

export type Outcome = z.infer<typeof outcomeSchema>;

/** One run's refusal does not stop the others. */
export async function forEachRun(ids: string[], act: (id: string) => Promise<unknown>): Promise<Outcome> {
  const outcome: Outcome = { done: [], refused: [] };
  const attempt = (id: string): Promise<unknown> =>
    act(id).then(
      () => outcome.done.push(id),
      (error) => outcome.refused.push({ id, message: toRefusal(error).message }),
    );
  for (let start = 0; start < ids.length; start += AT_ONCE) {
    await Promise.all(ids.slice(start, start + AT_ONCE).map(attempt));
  }
  return outcome;
}

/** Takes failures off the list of what needs a person, and changes nothing else. */
export async function dismissFailures(store: Store, ids: string[], by: string): Promise<Outcome> {
  const { runs } = store.tables;
  const dismissed = await store.write((tx) =>
    tx
      .update(runs)
      .set({ dismissedBy: by })
      .where(and(inArray(runs.id, ids), eq(runs.status, 'FAILED')))
      .returning({ id: runs.id }),
  );
  const done = dismissed.map(({ id }) => id);
  const others = ids.filter((id) => !done.includes(id));
  return { done, refused: others.map((id) => ({ id, message: 'Only a failed run can be dismissed.' })) };
}
