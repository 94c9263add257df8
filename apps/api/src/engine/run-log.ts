import { setTimeout as sleep } from 'node:timers/promises';
import type { RunEvent } from '@weir/core';
import type { JobRecord } from '../jobs/jobs.ts';
import { log } from '../log.ts';
import type { Feed } from '../runs/feed.ts';
import { LargeValues } from '../runs/large-values.ts';
import type { Run, RunRecord } from '../runs/record.ts';
import { driverError } from '../store/unavailable.ts';
import type { Entry, Journal } from './journal.ts';

const RETRY_MS = 500;

interface Waiter {
  version: number;
  /** Waits through failed writes. */
  patient: boolean;
  resolve(): void;
  reject(error: unknown): void;
}

interface RunLogOptions {
  journal: Journal;
  feed: Feed;
  /** The run, where it is not on disk yet. */
  accepted: Run | undefined;
  /** The run's row as it stands now. */
  currentRecord(): RunRecord;
  /** Nothing more will be written: another process owns the run, or it could not be stored in the first place. */
  onLost(): void;
}

/**
 * One run's unwritten changes. The run goes ahead of the disk and this follows, one commit at a time. If a write fails
 * it is kept and tried again, so a full disk pauses a run and loses none of its paid work.
 */
export class RunLog {
  readonly #options: RunLogOptions;
  #accepted: Run | undefined;
  #events: RunEvent[] = [];
  readonly #largeValues = new LargeValues();
  readonly #jobs = new Map<string, JobRecord>();
  #version = 0;
  #storedVersion = 0;
  #waiters: Waiter[] = [];
  #writing = false;
  #lost: unknown;

  constructor(options: RunLogOptions) {
    this.#options = options;
    this.#accepted = options.accepted;
  }

  get isLost(): boolean {
    return this.#lost !== undefined;
  }

  append(events: RunEvent[]): void {
    if (events.length === 0) return;
    for (const event of events) this.#events.push(this.#largeValues.setAside(event));
    this.touch();
  }

  saveJob(job: JobRecord): void {
    this.#jobs.set(job.id, job);
    this.touch();
  }

  /** Has the run's row written again. */
  touch(): void {
    this.#version++;
    if (!this.#writing && !this.#lost) void this.#writeAll();
  }

  /** Resolves when all changes so far are on disk. Unless `patient`, it rejects at the first write that fails. */
  stored(patient = false): Promise<void> {
    if (this.#lost) return Promise.reject(this.#lost);
    if (this.#storedVersion === this.#version) return Promise.resolve();
    return new Promise((resolve, reject) => this.#waiters.push({ version: this.#version, patient, resolve, reject }));
  }

  async #writeAll(): Promise<void> {
    this.#writing = true;
    for (let failures = 0; this.#storedVersion < this.#version && !this.#lost; ) {
      try {
        await this.#writeOnce();
        failures = 0;
      } catch (error) {
        if (this.#accepted) return this.#lose(error);
        if (failures++ === 0) {
          const runId = this.#options.currentRecord().id;
          log.error({ runId, reason: driverError(error).message }, 'A run cannot be written, and waits until it can.');
        }
        for (const { reject } of this.#takeWaiters(({ patient }) => !patient)) reject(error);
        await sleep(RETRY_MS, undefined, { ref: false });
      }
    }
    this.#writing = false;
  }

  async #writeOnce(): Promise<void> {
    let taken: { version: number; entry: Entry; events: RunEvent[] } | undefined;
    const owned = await this.#options.journal.append(() => {
      const events = [...this.#events];
      const lastSeq = events.at(-1)?.seq;
      const entry: Entry = {
        record: this.#options.currentRecord(),
        accepted: this.#accepted,
        events: lastSeq === undefined ? undefined : { json: JSON.stringify(events), lastSeq },
        values: new Map(this.#largeValues.unwritten),
        jobs: [...this.#jobs.values()],
      };
      taken = { version: this.#version, entry, events };
      return entry;
    });
    if (!owned || !taken) {
      log.warn({ runId: taken?.entry.record.id }, 'A run has passed to another process.');
      return this.#lose(new Error('another process has taken this run over'));
    }

    const { version, entry, events } = taken;
    this.#accepted = undefined;
    this.#events = this.#events.slice(events.length);
    for (const sha256 of entry.values.keys()) this.#largeValues.unwritten.delete(sha256);
    for (const job of entry.jobs) if (this.#jobs.get(job.id) === job) this.#jobs.delete(job.id);
    this.#storedVersion = version;
    this.#options.feed.publish({ record: entry.record, events });
    for (const { resolve } of this.#takeWaiters((waiter) => waiter.version <= version)) resolve();
  }

  #takeWaiters(wanted: (waiter: Waiter) => boolean): Waiter[] {
    const taken = this.#waiters.filter(wanted);
    this.#waiters = this.#waiters.filter((waiter) => !wanted(waiter));
    return taken;
  }

  #lose(error: unknown): void {
    this.#lost = error;
    for (const { reject } of this.#takeWaiters(() => true)) reject(error);
    this.#options.onLost();
  }
}
