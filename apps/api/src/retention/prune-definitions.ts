import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, inArray, sql } from 'drizzle-orm';
import type { Store } from '../store/store.ts';
import { artifactIdsIn } from './mentions.ts';
import { release } from './sweep-artifacts.ts';

/** A definition can be 16 MB, and is read for the files that it names. */
const PER_TRANSACTION = 20;

/** Deletes the workflow files that no run, version or batch has any more. */
export async function pruneDefinitions(store: Store): Promise<void> {
  const { definitions, runs, workflowVersions, batches } = store.tables;
  const users = [workflowVersions, batches, runs];
  const used = users.map((table) => sql`select ${table.definition} from ${table}`);
  const { sha256 } = definitions;
  const found = await store.db
    .select({ sha256 })
    .from(definitions)
    .where(sql`${sha256} in (select ${sha256} from ${definitions} except ${sql.join(used, sql` except `)})`);

  for (let start = 0; start < found.length; start += PER_TRANSACTION) {
    const some = found.slice(start, start + PER_TRANSACTION).map((row) => row.sha256);
    const stillUnused = users.map(
      (table) => sql`${sha256} not in (select ${table.definition} from ${table} where ${table.definition} in ${some})`,
    );
    await store.write(async (tx) => {
      // A run that is being accepted inserts its definition first. This waits for such transactions, as SQLite does.
      if (store.dialect === 'postgresql') await tx.execute(sql`lock table ${definitions} in share row exclusive mode`);
      const gone = await tx
        .delete(definitions)
        .where(and(inArray(sha256, some), ...stillUnused))
        .returning();
      // When they were last used is not known, so their files get the grace of any upload.
      await release(
        store,
        tx,
        [...new Set(gone.flatMap(({ workflow }) => artifactIdsIn(JSON.stringify(workflow))))],
        0,
      );
    });
    await nextTurn();
  }
}
