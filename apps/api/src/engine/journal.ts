import { and, eq, sql } from 'drizzle-orm';
import type { JobRecord } from '../jobs/jobs.ts';
import { type Run, type RunRecord, SUMMARY_COLUMNS } from '../runs/record.ts';
import { GroupCommit } from '../store/group-commit.ts';
import { placeholders } from '../store/placeholders.ts';
import { type Db, perConnection, type Store, type Tables } from '../store/store.ts';
import type { Definitions } from '../workflows/definitions.ts';

/** What one commit adds to one run. */
export interface Entry {
  record: RunRecord;
  /** Given with a run's first entry. */
  accepted?: Run;
  /** A JSON array of events, and the `seq` of its last. */
  events?: { json: string; lastSeq: number };
  values: Map<string, string>;
  jobs: JobRecord[];
}

function prepareStatements(db: Db, { runs, runInputs, runEvents, runValues, jobs }: Tables) {
  const jobChanges = placeholders(jobs, [
    ...(['status', 'open', 'endedAt', 'costUsd', 'usage'] as const),
    ...(['error', 'handle', 'prompt', 'reply', 'exchanges'] as const),
  ]);
  return {
    insertRun: db.insert(runs).values(placeholders(runs)).prepare('insert_run'),
    insertInputs: db.insert(runInputs).values(placeholders(runInputs)).prepare('insert_inputs'),
    updateRun: db
      .update(runs)
      .set(placeholders(runs, [...SUMMARY_COLUMNS, 'crashes']))
      .where(and(eq(runs.id, sql.placeholder('id')), eq(runs.epoch, sql.placeholder('epoch'))))
      .returning({ id: runs.id })
      .prepare('update_run'),
    insertEvents: db.insert(runEvents).values(placeholders(runEvents)).onConflictDoNothing().prepare('insert_events'),
    insertValue: db.insert(runValues).values(placeholders(runValues)).onConflictDoNothing().prepare('insert_value'),
    upsertJob: db
      .insert(jobs)
      .values(placeholders(jobs))
      .onConflictDoUpdate({ target: jobs.id, set: jobChanges })
      .prepare('upsert_job'),
  };
}

/** Writes the logs of all runs, in shared commits. */
export class Journal {
  readonly #store: Store;
  readonly #definitions: Definitions;
  readonly #commits: GroupCommit;
  readonly #statements: (db: Db) => ReturnType<typeof prepareStatements>;

  constructor(store: Store, definitions: Definitions) {
    this.#store = store;
    this.#definitions = definitions;
    this.#commits = new GroupCommit(store);
    this.#statements = perConnection((db) => prepareStatements(db, store.tables));
  }

  /**
   * `take` is called as late as can be, so that the entry holds all that happened while the commit was due.
   * Gives false, having written nothing, if the run has passed to another owner.
   */
  append(take: () => Entry): Promise<boolean> {
    let entry: Entry | undefined;
    return this.#commits.write((tx) => {
      entry ??= take();
      return this.write(tx, entry);
    });
  }

  /** Makes this process the run's only writer. */
  async claim(id: string): Promise<RunRecord | undefined> {
    const { runs } = this.#store.tables;
    const [record] = await this.#commits.write((tx) =>
      tx
        .update(runs)
        .set({ epoch: sql`${runs.epoch} + 1` })
        .where(eq(runs.id, id))
        .returning(),
    );
    return record;
  }

  async write(tx: Db, { record, accepted, events, values, jobs }: Entry): Promise<boolean> {
    const statements = this.#statements(tx);
    const runId = record.id;
    if (accepted) {
      const { definition, inputs, setup } = accepted;
      // A published version's definition is stored already.
      if (record.version === null) await this.#definitions.insert(tx, definition.plan.workflow, definition.sha256);
      await statements.insertRun.execute(record);
      await statements.insertInputs.execute({ runId, inputs, setup });
    } else if ((await statements.updateRun.execute(record)).length === 0) {
      return false;
    }
    for (const [sha256, json] of values) await statements.insertValue.execute({ runId, sha256, json });
    for (const job of jobs) await statements.upsertJob.execute(job);
    if (events) await statements.insertEvents.execute({ runId, lastSeq: events.lastSeq, events: events.json });
    return true;
  }
}
