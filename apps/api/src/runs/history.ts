import { apply, createRun, type RunEvent, type RunState } from '@weir/core';
import { and, asc, eq, gt, sql } from 'drizzle-orm';
import { notFound } from '../refusal.ts';
import type { Store } from '../store/store.ts';
import type { Definitions } from '../workflows/definitions.ts';
import { putBack } from './large-values.ts';
import type { Run, RunRecord } from './record.ts';

const COMMITS_PER_PAGE = 200;

/** Reads what has been committed of runs. */
export class History {
  readonly #store: Store;
  readonly #definitions: Definitions;
  readonly #queries;

  constructor(store: Store, definitions: Definitions) {
    this.#store = store;
    this.#definitions = definitions;
    const { db, tables } = store;
    const { runs, runInputs, runEvents } = tables;
    const id = sql.placeholder('id');
    this.#queries = {
      record: db.select().from(runs).where(eq(runs.id, id)).prepare('run_record'),
      inputs: db.select().from(runInputs).where(eq(runInputs.runId, id)).prepare('run_inputs'),
      events: db
        .select({ events: runEvents.events })
        .from(runEvents)
        .where(and(eq(runEvents.runId, id), gt(runEvents.lastSeq, sql.placeholder('after'))))
        .orderBy(asc(runEvents.lastSeq))
        .limit(COMMITS_PER_PAGE)
        .prepare('run_events'),
    };
  }

  async find(id: string): Promise<RunRecord | undefined> {
    return (await this.#queries.record.execute({ id }))[0];
  }

  async record(id: string): Promise<RunRecord> {
    const record = await this.find(id);
    if (!record) throw notFound('run', id);
    return record;
  }

  async findByIdempotencyKey(key: string): Promise<RunRecord | undefined> {
    const { runs } = this.#store.tables;
    return (await this.#store.db.select().from(runs).where(eq(runs.idempotencyKey, key)))[0];
  }

  async open(record: RunRecord): Promise<Run> {
    const [given] = await this.#queries.inputs.execute({ id: record.id });
    if (!given) throw notFound('run', record.id);
    const { inputs, setup } = given;
    return { record, inputs, setup, definition: await this.#definitions.load(record.definition) };
  }

  /** The next events after a `seq`, as they are logged. None means that there are no more yet. */
  async events(id: string, after: number): Promise<RunEvent[]> {
    const events: RunEvent[] = [];
    for (const row of await this.#queries.events.execute({ id, after })) {
      // Rows overlap where a commit was repeated because its acknowledgement was lost.
      const next = (events.at(-1)?.seq ?? after) + 1;
      for (const event of JSON.parse(row.events) as RunEvent[]) if (event.seq >= next) events.push(event);
    }
    return events;
  }

  /** The state that a run's log gives, with its large values loaded. */
  async replay({ record, definition, inputs }: Run): Promise<RunState> {
    const state = createRun(definition.plan, inputs, record.dryRun);
    const values = new Map<string, unknown>();
    const load = async (sha256: string): Promise<unknown> => {
      if (!values.has(sha256)) values.set(sha256, await this.value(record.id, sha256));
      return values.get(sha256);
    };
    for (let page = await this.events(record.id, 0); page.length > 0; page = await this.events(record.id, state.seq)) {
      for (const event of page) apply(state, 'stored' in event ? await putBack(event, load) : event);
    }
    return state;
  }

  /** A large output, by the hash that its event gives. */
  async value(runId: string, sha256: string): Promise<unknown> {
    const { runValues } = this.#store.tables;
    const [row] = await this.#store.db
      .select({ json: runValues.json })
      .from(runValues)
      .where(and(eq(runValues.runId, runId), eq(runValues.sha256, sha256)));
    if (!row) throw notFound('value', sha256);
    return JSON.parse(row.json);
  }
}
