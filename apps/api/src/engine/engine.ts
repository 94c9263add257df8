import { setTimeout as sleep } from 'node:timers/promises';
import { createRun, hasEnded, Reuse, type RunState } from '@weir/core';
import { Refusal } from '../refusal.ts';
import type { Command } from '../runs/dispatch.ts';
import type { Run } from '../runs/record.ts';
import type { Services } from '../services.ts';
import { Journal } from './journal.ts';
import { closeOrphans } from './orphans.ts';
import { RunHost } from './run-host.ts';

/** A run that was at work in this many crashes in a row, and completed nothing between them, is their cause. */
export const MAX_CRASHES = 8;

const CRASH_LOOP = {
  code: 'CRASH_LOOP',
  message: `The server died ${MAX_CRASHES} times in a row while this run was at work, so it was given up. Look for a node that takes too much memory, then retry.`,
};

/** How long a stop waits for submissions to give their handles, and for logs to reach the disk. */
const STOP_GRACE_MS = 12_000;

const stopping = (): Refusal => new Refusal('SERVICE_UNAVAILABLE', 'Weir is stopping. Try again in a moment.');

/** Hosts the runs that this process has been given. Which runs those are, and when, is for a dispatcher to say. */
export class Engine {
  readonly journal: Journal;
  /** Told when a host may have started or stopped working. */
  onChange: (host: RunHost) => void = () => {};
  readonly #services: Services;
  readonly #hosts = new Map<string, RunHost>();
  readonly #loading = new Map<string, Promise<RunHost | undefined>>();
  #stopping = false;

  constructor(services: Services) {
    this.#services = services;
    this.journal = new Journal(services.store, services.definitions);
  }

  /** Begins a run that is not on disk yet, so that its acceptance and its first steps share one commit. */
  async beginNew(run: Run): Promise<RunHost> {
    const host = await this.#host(run, createRun(run.definition.plan, run.inputs, run.record.dryRun), true);
    host.begin();
    return host;
  }

  /** Whether this process owns the run, as far as it knows. */
  hosts(id: string): boolean {
    return this.#hosts.get(id)?.isReleased === false;
  }

  /** Takes a stored run over and goes on with it. With a command, that comes first: a canceled run starts nothing. */
  async take(id: string, command?: Command): Promise<RunHost | undefined> {
    if (this.#stopping) throw stopping();
    const host = await this.#take(id, command);
    // A host that has let go obeys nothing, and whoever sent the command must not think that it did.
    if (command && this.#stopping) throw stopping();
    return host;
  }

  async stop(): Promise<void> {
    this.#stopping = true;
    await Promise.allSettled(this.#loading.values());
    const hosts = [...this.#hosts.values()];
    for (const host of hosts) host.release();
    const finished = Promise.all(hosts.map((host) => host.finished));
    await Promise.race([finished, sleep(STOP_GRACE_MS, undefined, { ref: false })]);
  }

  async #take(id: string, command: Command | undefined): Promise<RunHost | undefined> {
    const hosted = this.hosts(id) ? this.#hosts.get(id) : undefined;
    const loading = hosted ?? this.#loading.get(id);
    if (!loading) {
      const taking = this.#load(id, command).finally(() => this.#loading.delete(id));
      this.#loading.set(id, taking);
      return taking;
    }
    const host = await loading;
    if (command) host?.send(command);
    return host;
  }

  async #load(id: string, command: Command | undefined): Promise<RunHost | undefined> {
    const { history, jobs, connections } = this.#services;
    const record = await this.journal.claim(id);
    if (!record) return undefined;
    const run = await history.open(record);
    const orphans = await jobs.openOf(id);
    const host = await this.#host(run, await history.replay(run), false);

    if (command?.type === 'cancel') host.send(command);
    if (record.crashes >= MAX_CRASHES) host.send({ type: 'abandon', error: CRASH_LOOP });
    host.begin();
    if (command?.type === 'answer') host.send(command);
    void closeOrphans(host, orphans, connections);
    return host;
  }

  async #host(run: Run, state: RunState, isNew: boolean): Promise<RunHost> {
    const reuse = hasEnded(state.status) ? undefined : await this.#reuseFor(run, state);
    const onChange = (changed: RunHost): void => this.onChange(changed);
    const host = new RunHost({ services: this.#services, journal: this.journal, run, state, reuse, isNew, onChange });
    const { id } = run.record;
    this.#hosts.set(id, host);
    void host.finished.then(() => this.#hosts.get(id) === host && this.#hosts.delete(id));
    if (this.#stopping) host.release();
    if (isNew) host.log.touch();
    return host;
  }

  async #reuseFor({ record, setup }: Run, state: RunState): Promise<Reuse | undefined> {
    const { history } = this.#services;
    let earlier = record.retryOf === null ? undefined : await history.find(record.retryOf);
    // A retry that was canceled in the queue took nothing over, and must not hide the run before it.
    while (earlier?.retryOf && earlier.startedAt === null) earlier = await history.find(earlier.retryOf);
    return earlier && new Reuse(state, await history.replay(await history.open(earlier)), setup.from ?? []);
  }
}
