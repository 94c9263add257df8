import { readWorkflow, type Workflow } from '@weir/core';
import { and, desc, eq, getTableColumns, isNull, sql } from 'drizzle-orm';
import { v7 as uuid } from 'uuid';
import { invalid, notFound, Refusal } from '../refusal.ts';
import { searchable } from '../store/schema/columns.ts';
import type { Db, Store, Tables } from '../store/store.ts';
import type { Definition, Definitions } from './definitions.ts';

export type WorkflowRecord = Tables['workflows']['$inferSelect'];
export type WorkflowSummary = Omit<WorkflowRecord, 'draft' | 'deletedAt'>;
export type VersionRecord = Tables['workflowVersions']['$inferSelect'];

/** A draft may have any problem but a broken shape. */
function draftColumns(
  file: unknown,
): Pick<WorkflowRecord, 'draft' | 'name' | 'description' | 'nodeCount' | 'updatedAt'> {
  const { workflow: draft, problems } = readWorkflow(file);
  if (!draft) throw invalid(problems);
  const [name, description] = [searchable(draft.name), searchable(draft.description ?? '')];
  return { draft, name, description, nodeCount: draft.nodes.length, updatedAt: Date.now() };
}

/** Saved workflows: each has one draft, which the editor changes, and published versions, which never change. */
export class Workflows {
  readonly #store: Store;
  readonly #definitions: Definitions;
  readonly #findVersion;

  constructor(store: Store, definitions: Definitions) {
    this.#store = store;
    this.#definitions = definitions;
    const { workflows, workflowVersions: versions } = store.tables;
    const wanted = sql`coalesce(${sql.placeholder('version')}, ${workflows.latestVersion})`;
    this.#findVersion = store.db
      .select({ version: versions.version, definition: versions.definition })
      .from(workflows)
      .leftJoin(versions, and(eq(versions.workflowId, workflows.id), eq(versions.version, wanted)))
      .where(and(eq(workflows.id, sql.placeholder('id')), isNull(workflows.deletedAt)))
      .prepare('find_version');
  }

  /** Most recently changed first. */
  list(): Promise<WorkflowSummary[]> {
    const { workflows } = this.#store.tables;
    const { draft, deletedAt, ...summary } = getTableColumns(workflows);
    return this.#store.db.select(summary).from(workflows).where(isNull(deletedAt)).orderBy(desc(workflows.updatedAt));
  }

  async get(id: string, db = this.#store.db): Promise<WorkflowRecord> {
    const { workflows } = this.#store.tables;
    const [record] = await db.select().from(workflows).where(eq(workflows.id, id));
    if (!record || record.deletedAt !== null) throw notFound('workflow', id);
    return record;
  }

  /** With `publishedBy`, the file must be valid, and becomes version 1. */
  create(file: unknown, publishedBy?: string): Promise<{ id: string; version: number | null }> {
    if (publishedBy !== undefined) this.#definitions.compile(file);
    const columns = draftColumns(file);
    const id = uuid();
    return this.#store.write(async (tx) => {
      await tx
        .insert(this.#store.tables.workflows)
        .values({ id, ...columns, revision: 1, createdAt: columns.updatedAt });
      return {
        id,
        version: publishedBy === undefined ? null : await this.#publish(tx, id, columns.draft, publishedBy),
      };
    });
  }

  /** Refuses where the draft is no longer at `revision`. Gives the new revision. */
  async saveDraft(id: string, file: unknown, revision?: number): Promise<number> {
    const { workflows } = this.#store.tables;
    const columns = draftColumns(file);
    const current = revision === undefined ? undefined : eq(workflows.revision, revision);
    const [saved] = await this.#store.write((tx) =>
      tx
        .update(workflows)
        .set({ ...columns, revision: sql`${workflows.revision} + 1` })
        .where(and(eq(workflows.id, id), isNull(workflows.deletedAt), current))
        .returning({ revision: workflows.revision }),
    );
    if (saved) return saved.revision;
    await this.get(id);
    throw new Refusal(
      'CONFLICT',
      'This workflow was changed somewhere else since you opened it. Nothing was overwritten.',
    );
  }

  /** Makes the draft the next version. Refuses a draft that has problems, or is no longer at `revision`. */
  async publish(id: string, by: string, note?: string, revision?: number): Promise<number> {
    const { draft, revision: current } = await this.get(id);
    if (revision !== undefined && revision !== current) {
      throw new Refusal(
        'CONFLICT',
        'This workflow was changed somewhere else. Reload it to see what you would publish.',
      );
    }
    this.#definitions.compile(draft);
    return this.#store.write((tx) => this.#publish(tx, id, draft, by, note));
  }

  /** Newest first. */
  versions(id: string): Promise<VersionRecord[]> {
    const { workflowVersions: versions } = this.#store.tables;
    return this.#store.db.select().from(versions).where(eq(versions.workflowId, id)).orderBy(desc(versions.version));
  }

  /** A published version; by default the latest. */
  async version(id: string, wanted?: number): Promise<{ version: number; definition: Definition }> {
    const [found] = await this.#findVersion.execute({ id, version: wanted ?? null });
    if (!found) throw notFound('workflow', id);
    const { version, definition } = found;
    if (version && definition) return { version, definition: await this.#definitions.load(definition) };
    if (wanted !== undefined) throw new Refusal('NOT_FOUND', `The workflow "${id}" has no version ${wanted}.`);
    throw new Refusal('BAD_REQUEST', `The workflow "${id}" has only a draft. Publish it first.`);
  }

  /** Deleting only hides a workflow, so it can be undone, and its runs keep their history. */
  async setDeleted(id: string, deleted: boolean): Promise<void> {
    const { workflows } = this.#store.tables;
    const deletedAt = deleted ? Date.now() : null;
    const changed = await this.#store.write((tx) =>
      tx.update(workflows).set({ deletedAt }).where(eq(workflows.id, id)).returning({ id: workflows.id }),
    );
    if (changed.length === 0) throw notFound('workflow', id);
  }

  async #publish(tx: Db, id: string, workflow: Workflow, createdBy: string, note = ''): Promise<number> {
    const { workflows, workflowVersions } = this.#store.tables;
    const [counted] = await tx
      .update(workflows)
      .set({ latestVersion: sql`coalesce(${workflows.latestVersion}, 0) + 1` })
      .where(eq(workflows.id, id))
      .returning({ version: workflows.latestVersion });
    if (!counted?.version) throw notFound('workflow', id);
    const { version } = counted;
    const definition = await this.#definitions.insert(tx, workflow);
    const row = { workflowId: id, version, definition, note: searchable(note), createdBy, createdAt: Date.now() };
    await tx.insert(workflowVersions).values(row);
    return version;
  }
}
