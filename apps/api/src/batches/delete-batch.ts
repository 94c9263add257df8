import { and, asc, eq, gt, isNotNull } from 'drizzle-orm';
import { deleteRuns } from '../retention/delete-runs.ts';
import { mentionsIn } from '../retention/mentions.ts';
import { release } from '../retention/sweep-artifacts.ts';
import type { Store } from '../store/store.ts';

const RUNS_PER_PAGE = 200;

/** Deletes an ended batch with its runs, and gives why if it cannot. The batch goes last, so this can be repeated. */
export async function deleteBatch(store: Store, id: string): Promise<string | undefined> {
  const { runs, batches, batchRows, batchClaims } = store.tables;
  for (let after: string | undefined = ''; after !== undefined; ) {
    const theirs = and(eq(runs.batchId, id), gt(runs.id, after));
    const page = await store.db
      .select({ id: runs.id })
      .from(runs)
      .where(theirs)
      .orderBy(asc(runs.id))
      .limit(RUNS_PER_PAGE);
    const ids: string[] = page.map((run) => run.id);
    const [refused] = (await deleteRuns(store, ids)).refused;
    if (refused) return refused.message;
    after = ids.at(-1);
  }

  const files = new Set<string>();
  for (const mentions of [
    mentionsIn(store, 'batches', eq(batches.id, id)),
    mentionsIn(store, 'batchRows', eq(batchRows.batchId, id)),
  ])
    for await (const mentioned of mentions) for (const file of mentioned) files.add(file);

  return store.write(async (tx) => {
    const [gone] = await tx
      .delete(batches)
      .where(and(eq(batches.id, id), isNotNull(batches.endedAt)))
      .returning();
    if (!gone) return 'This batch has not ended. Cancel it first.';
    for (const table of [batchRows, batchClaims]) await tx.delete(table).where(eq(table.batchId, id));
    await release(store, tx, [...files], gone.endedAt ?? 0);
    return undefined;
  });
}
