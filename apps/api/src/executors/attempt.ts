import type { Kind, PlanNodeOf, Report, RunState, UnitState, Values } from '@weir/core';
import type { JobRecord } from '../jobs/jobs.ts';
import type { Run } from '../runs/record.ts';
import type { Services } from '../services.ts';

/** One attempt at a node, or at one of its items: all that an executor can know and do. */
export interface Attempt<K extends Kind = Kind> {
  readonly services: Services;
  readonly run: Run;
  readonly state: Readonly<RunState>;
  readonly node: PlanNodeOf<K>;
  readonly item: number | undefined;
  readonly unit: Readonly<UnitState>;
  readonly inputs: Values;
  /** Aborts with `CANCELED` or `STOPPING` as its reason. */
  readonly signal: AbortSignal;
  report(report: Report): void;
  saveJob(job: JobRecord): void;
  /** Resolves when all that was reported and saved is on disk. Anything that costs money waits for this. */
  stored(): Promise<void>;
  /** Marks a wait that takes nothing from the server, so that the run gives up its place meanwhile. */
  idle<T>(wait: Promise<T>): Promise<T>;
}

/** Gives the node's outputs, or throws a `Failure`. Retries are not its business: the run machine decides those. */
export type Executor<K extends Kind> = (attempt: Attempt<K>) => Promise<Values>;

/** The unit has ended, so whatever it started should be stopped. */
export const CANCELED = new Error('The work was canceled.');

/** This process lets go of the run, and another will go on with it, so outside tasks must be left running. */
export const STOPPING = new Error('The server is stopping.');
