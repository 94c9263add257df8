import { isDeepStrictEqual } from 'node:util';
import { type Capability, parseModelRef } from '@weir/core';
import { eq } from 'drizzle-orm';
import type { Config, DefaultModels } from '../config.ts';
import type { ConnectionTest } from '../providers/check-connection.ts';
import { notFound, Refusal } from '../refusal.ts';
import type { Secrets } from '../secrets/secrets.ts';
import { searchable } from '../store/schema/columns.ts';
import type { Db, Store } from '../store/store.ts';
import { Cached } from './cached.ts';
import { OpenConnection } from './open-connection.ts';
import { type Draft, type SavedConnection, toSaved, unseal } from './saved-connection.ts';

/** How long another process's change may go unseen. */
const FRESH_MS = 1000;

interface Snapshot {
  connections: Map<string, OpenConnection>;
  defaults: DefaultModels;
}

const fromConfigFile = (what: string): Refusal =>
  new Refusal('CONFLICT', `${what} is set in the config file. Change it there, and restart Weir.`);

/** Connections and default models: the config file's, which win, and those saved in the database. */
export class Connections {
  readonly configuredDefaults: DefaultModels;
  readonly #store: Store;
  readonly #secrets: Secrets;
  readonly #configured: Map<string, OpenConnection>;
  #latest: Promise<Snapshot> = Promise.resolve({ connections: new Map(), defaults: {} });
  /** Each read follows the one before, so that an older one cannot undo a newer one's limits. */
  readonly #saved = new Cached(FRESH_MS, () => {
    const before = this.#latest;
    const next = before.then(({ connections }) => this.#read(connections));
    this.#latest = next.catch(() => before);
    return next;
  });

  constructor(store: Store, secrets: Secrets, { connections, defaults }: Config) {
    this.#store = store;
    this.#secrets = secrets;
    this.#configured = new Map(
      Object.entries(connections).map(([name, config]) => [name, new OpenConnection(name, { config })]),
    );
    this.configuredDefaults = defaults;
  }

  async find(name: string): Promise<OpenConnection | undefined> {
    return this.#configured.get(name) ?? (await this.#saved.get()).connections.get(name);
  }

  async get(name: string): Promise<OpenConnection> {
    const connection = await this.find(name);
    if (!connection) throw notFound('connection', name);
    return connection;
  }

  /** By name. */
  async list(): Promise<OpenConnection[]> {
    const all = new Map([...(await this.#saved.get()).connections, ...this.#configured]);
    return [...all.values()].sort((a, b) => a.name.localeCompare(b.name));
  }

  async defaults(): Promise<DefaultModels> {
    return (await this.#saved.get()).defaults;
  }

  async create(name: string, draft: Draft): Promise<void> {
    const { connections } = this.#store.tables;
    const saved = toSaved(name, draft, undefined, this.#secrets);
    await this.#change(name, async (tx) => {
      const added = await tx.insert(connections).values(saved).onConflictDoNothing().returning();
      if (added.length === 0)
        throw new Refusal('CONFLICT', `There is already a connection "${name}". Choose another name.`);
    });
  }

  async update(name: string, draft: Draft): Promise<void> {
    const { connections } = this.#store.tables;
    const named = eq(connections.name, name);
    await this.#change(name, async (tx) => {
      const [before] = await tx.select().from(connections).where(named);
      if (!before) throw notFound('connection', name);
      await tx
        .update(connections)
        .set(toSaved(name, draft, before, this.#secrets))
        .where(named);
    });
  }

  /** The default models that it served go with it. */
  async remove(name: string): Promise<void> {
    const { connections, defaultModels } = this.#store.tables;
    await this.#change(name, async (tx) => {
      const removed = await tx.delete(connections).where(eq(connections.name, name)).returning();
      if (removed.length === 0) throw notFound('connection', name);
      await tx.delete(defaultModels).where(eq(defaultModels.connection, name));
    });
  }

  /** Tests a draft as it would be saved, so that the same rule guards the key. */
  async testDraft(draft: Draft, changing?: string): Promise<ConnectionTest> {
    const before = changing === undefined ? undefined : (await this.get(changing)).saved;
    const saved = toSaved(changing ?? '', draft, before, this.#secrets);
    return new OpenConnection(saved.name, unseal(saved, this.#secrets)).test();
  }

  async setDefault(capability: Capability, ref: string | null): Promise<void> {
    if (this.configuredDefaults[capability]) throw fromConfigFile(`The default model for ${capability}`);
    const { defaultModels } = this.#store.tables;
    await this.#commit((tx) => {
      if (ref === null) return tx.delete(defaultModels).where(eq(defaultModels.capability, capability));
      const set = parseModelRef(searchable(ref));
      return tx
        .insert(defaultModels)
        .values({ capability, ...set })
        .onConflictDoUpdate({ target: defaultModels.capability, set });
    });
  }

  async #change(name: string, work: (tx: Db) => Promise<void>): Promise<void> {
    if (this.#configured.has(name)) throw fromConfigFile(`The connection "${name}"`);
    await this.#commit(work);
  }

  /** Reads the change back at once, since calls that wait for a slot look nothing up. */
  async #commit(work: (tx: Db) => Promise<unknown>): Promise<void> {
    await this.#store.write(work);
    this.#saved.forget();
    await this.#saved.get();
  }

  async #read(before: Snapshot['connections']): Promise<Snapshot> {
    const { db, tables } = this.#store;
    const rows = await db.select().from(tables.connections);
    const chosen = await db.select().from(tables.defaultModels);
    const defaults = Object.fromEntries(chosen.map((row) => [row.capability, `${row.connection}/${row.model}`]));
    return {
      connections: new Map(rows.map((row) => [row.name, this.#reopen(row, before.get(row.name))])),
      defaults: { ...defaults, ...this.configuredDefaults },
    };
  }

  #reopen(saved: SavedConnection, before: OpenConnection | undefined): OpenConnection {
    if (before && isDeepStrictEqual(before.saved, saved)) return before;
    const { config, fault } = unseal(saved, this.#secrets);
    before?.slots.setLimits(config);
    return new OpenConnection(saved.name, { config, fault, saved, slots: before?.slots });
  }
}
