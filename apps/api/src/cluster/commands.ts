import { setTimeout as sleep } from 'node:timers/promises';
import { asc, eq, inArray } from 'drizzle-orm';
import { v7 as uuid } from 'uuid';
import type { Engine } from '../engine/engine.ts';
import { Refusal } from '../refusal.ts';
import type { Command } from '../runs/dispatch.ts';
import type { Services } from '../services.ts';
import { notStored } from '../store/unavailable.ts';
import { coalesce } from './coalesce.ts';
import type { Session } from './session.ts';

/** Longer than it takes to replace a dead worker. */
const GIVE_UP_MS = 25_000;

/** Gets cancels and answers to whichever process owns a run. A command's row stays until its effect is on disk. */
export class Commands {
  readonly #services: Services;
  readonly #engine: Engine;
  readonly #session: Session;
  readonly #takeOverAfterMs: Partial<Record<Command['type'], number>>;

  /** `takeOverAfterMs` is how long a silent owner is given before this process takes the run and obeys by itself. */
  constructor(
    services: Services,
    engine: Engine,
    session: Session,
    takeOverAfterMs: Partial<Record<Command['type'], number>>,
  ) {
    this.#services = services;
    this.#engine = engine;
    this.#session = session;
    this.#takeOverAfterMs = takeOverAfterMs;
    const obey = coalesce(() => this.#obeyOwn());
    session.on('commandSent', obey);
    session.on('tick', () => obey(['any']));
  }

  async send(runId: string, command: Command): Promise<void> {
    const { store, history } = this.#services;
    const { runCommands } = store.tables;
    const id = uuid();
    await store
      .write((tx) => tx.insert(runCommands).values({ id, runId, command }))
      .catch((error) => Promise.reject(notStored(error)));

    const isUnowned = command.type === 'cancel' && (await history.record(runId)).status === 'QUEUED';
    if (isUnowned || this.#engine.hosts(runId)) return this.takeAndObey(runId).then(() => {});
    await this.#session.cue('commandSent', [runId]);

    const sentAt = Date.now();
    for (
      let pauseMs = 4;
      (await this.#pending(runId)).some((row) => row.id === id);
      pauseMs = Math.min(2 * pauseMs, 100)
    ) {
      const waitedMs = Date.now() - sentAt;
      if (waitedMs > GIVE_UP_MS) {
        throw new Refusal(
          'SERVICE_UNAVAILABLE',
          'No worker has this run now. Your request is stored, and the next worker will carry it out.',
        );
      }
      if (waitedMs > (this.#takeOverAfterMs[command.type] ?? GIVE_UP_MS)) await this.takeAndObey(runId);
      else await sleep(pauseMs);
    }
  }

  /** Hosts a run here, if it is not yet, and obeys what was sent to it: a cancel before anything starts. */
  async takeAndObey(runId: string): ReturnType<Engine['take']> {
    const rows = await this.#pending(runId);
    const commands = rows.map(({ command }) => command as Command);
    const host = await this.#engine.take(runId, commands[0]);
    if (rows.length === 0) return host;
    for (const command of commands.slice(1)) host?.send(command);
    await host?.log.stored();
    const { runCommands } = this.#services.store.tables;
    const done = inArray(
      runCommands.id,
      rows.map(({ id }) => id),
    );
    await this.#services.store.write((tx) => tx.delete(runCommands).where(done));
    return host;
  }

  #pending(runId: string): Promise<{ id: string; command: unknown }[]> {
    const { db, tables } = this.#services.store;
    const { runCommands } = tables;
    return db.select().from(runCommands).where(eq(runCommands.runId, runId)).orderBy(asc(runCommands.id));
  }

  /** Also clears the commands of runs that ended before they arrived, which nobody owns any more. */
  async #obeyOwn(): Promise<void> {
    const { store } = this.#services;
    const { runCommands, runs } = store.tables;
    const rows = await store.db
      .selectDistinct({ runId: runCommands.runId, endedAt: runs.endedAt })
      .from(runCommands)
      .leftJoin(runs, eq(runs.id, runCommands.runId));
    await Promise.all(
      rows.map(async ({ runId, endedAt }) => {
        if (this.#engine.hosts(runId)) await this.takeAndObey(runId);
        else if (endedAt !== null)
          await store.write((tx) => tx.delete(runCommands).where(eq(runCommands.runId, runId)));
      }),
    );
  }
}
