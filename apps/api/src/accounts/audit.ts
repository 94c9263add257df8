import { and, desc, inArray, isNull, lt, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { v7 as uuid } from 'uuid';
import { log } from '../log.ts';
import type { AuditDetails } from '../store/schema/accounts.ts';
import type { Store, Tables } from '../store/store.ts';
import { driverError } from '../store/unavailable.ts';

const PAGE_SIZE = 100;
const DEFERRAL_MS = 1000;
const MAX_ROWS_PER_INSERT = 1000;

type Row = Tables['auditEntries']['$inferSelect'];
export type AuditEntry = Omit<Row, 'collapseKey'>;

export interface AuditFilter {
  /** The id of the last entry on the page before. */
  cursor?: string | null;
  /** Part of a name, in any letter case. */
  actor?: string;
  /** Whether the starts of runs are among the entries. */
  runs: boolean;
}

const newRow = (actor: string, action: string, details: AuditDetails, collapseKey: string | null = null): Row => ({
  id: uuid(),
  at: Date.now(),
  actor,
  action,
  details,
  collapseKey,
});

const contains = (column: SQLWrapper, text: string): SQL =>
  sql`lower(${column}) like lower(${`%${text.replace(/[!%_]/g, '!$&')}%`}) escape '!'`;

/** Who did what. An entry follows its action, which is not undone if the entry cannot be written. */
export class Audit {
  readonly #store: Store;
  #deferred: Row[] = [];

  constructor(store: Store) {
    this.#store = store;
  }

  record(actor: string, action: string, details: AuditDetails = {}, collapseKey?: string): Promise<void> {
    return this.#insert([newRow(actor, action, details, collapseKey)]);
  }

  /** For what a run's own log already holds: the request waits for no second commit, and many entries share one. */
  recordLater(actor: string, action: string, details: AuditDetails): void {
    if (this.#deferred.push(newRow(actor, action, details)) === 1) setTimeout(() => this.flush(), DEFERRAL_MS).unref();
  }

  async flush(): Promise<void> {
    while (this.#deferred.length > 0) await this.#insert(this.#deferred.splice(0, MAX_ROWS_PER_INSERT));
  }

  /** Newest first. */
  async page(filter: AuditFilter): Promise<{ entries: AuditEntry[]; nextCursor: string | null }> {
    await this.flush();
    const found = [...(await this.#recorded(filter)), ...(filter.runs ? await this.#runStarts(filter) : [])];
    const entries = found.sort((a, b) => (a.id < b.id ? 1 : -1)).slice(0, PAGE_SIZE);
    const nextCursor = found.length > PAGE_SIZE ? (entries.at(-1)?.id ?? null) : null;
    return { entries: await this.#withWorkflowNames(entries), nextCursor };
  }

  #recorded({ cursor, actor: part }: AuditFilter): Promise<AuditEntry[]> {
    const { auditEntries } = this.#store.tables;
    const { id, at, actor, action, details } = auditEntries;
    return this.#store.db
      .select({ id, at, actor, action, details })
      .from(auditEntries)
      .where(and(cursor ? lt(id, cursor) : undefined, part ? contains(actor, part) : undefined))
      .orderBy(desc(id))
      .limit(PAGE_SIZE + 1);
  }

  async #runStarts({ cursor, actor: part }: AuditFilter): Promise<AuditEntry[]> {
    const { runs } = this.#store.tables;
    const { id, createdAt, startedBy, workflowName, retryOf, dryRun } = runs;
    // A batch's rows would bury all else, and starting the batch has an entry of its own.
    const rows = await this.#store.db
      .select({ id, at: createdAt, actor: startedBy, name: workflowName, retryOf, dryRun })
      .from(runs)
      .where(
        and(isNull(runs.batchId), cursor ? lt(id, cursor) : undefined, part ? contains(startedBy, part) : undefined),
      )
      .orderBy(desc(id))
      .limit(PAGE_SIZE + 1);
    return rows.map(({ name, retryOf, dryRun, ...entry }) => ({
      ...entry,
      action: retryOf ? 'runs.retry' : 'runs.start',
      details: { id: entry.id, name, ...(dryRun && { dryRun }) },
    }));
  }

  async #withWorkflowNames(entries: AuditEntry[]): Promise<AuditEntry[]> {
    const { workflows } = this.#store.tables;
    const idOf = ({ details }: AuditEntry): string => String(details.workflowId ?? details.id);
    const rows = await this.#store.db
      .select({ id: workflows.id, name: workflows.name })
      .from(workflows)
      .where(inArray(workflows.id, entries.map(idOf)));
    const names = new Map(rows.map(({ id, name }) => [id, name]));
    return entries.map((entry) => {
      const name = names.get(idOf(entry));
      return name ? { ...entry, details: { name, ...entry.details } } : entry;
    });
  }

  async #insert(rows: Row[]): Promise<void> {
    await this.#store
      .write((tx) => tx.insert(this.#store.tables.auditEntries).values(rows).onConflictDoNothing())
      .catch((error) => log.error({ err: driverError(error), entries: rows }, 'Audit entries were not stored.'));
  }
}
