import { compile, type Plan, planOf, type Workflow } from '@weir/core';
import { eq } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import { invalid, notFound } from '../refusal.ts';
import { sha256 } from '../sha256.ts';
import type { Db, Store } from '../store/store.ts';

/** A valid workflow file, named by its content. */
export interface Definition {
  sha256: string;
  plan: Plan;
}

const CACHED_CHARACTERS = 24_000_000;

/** Keeps each distinct workflow file once, and the plans of those in use in memory. */
export class Definitions {
  readonly #store: Store;
  readonly #cache = new LRUCache<string, Definition>({ max: 500, maxSize: CACHED_CHARACTERS });

  constructor(store: Store) {
    this.#store = store;
  }

  /** Refuses a file that has problems. */
  compile(file: unknown): Definition {
    const { plan, problems } = compile(file);
    if (!plan) throw invalid(problems);
    return this.#remember(plan);
  }

  async load(hash: string): Promise<Definition> {
    return this.#cache.get(hash) ?? this.#remember(planOf(await this.read(hash)), hash);
  }

  async read(hash: string): Promise<Workflow> {
    const { definitions } = this.#store.tables;
    const [row] = await this.#store.db.select().from(definitions).where(eq(definitions.sha256, hash));
    if (!row) throw notFound('workflow definition', hash);
    return row.workflow;
  }

  /** Part of the transaction that stores whatever refers to it. */
  async insert(tx: Db, workflow: Workflow, hash = sha256(JSON.stringify(workflow))): Promise<string> {
    await tx.insert(this.#store.tables.definitions).values({ sha256: hash, workflow }).onConflictDoNothing();
    return hash;
  }

  #remember(plan: Plan, hash?: string): Definition {
    const json = JSON.stringify(plan.workflow);
    const key = hash ?? sha256(json);
    const definition = this.#cache.get(key) ?? { sha256: key, plan };
    this.#cache.set(key, definition, { size: json.length });
    return definition;
  }
}
