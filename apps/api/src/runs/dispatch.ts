import type { Happening, RunState } from '@weir/core';
import type { Run } from './record.ts';

/** What a person can do to a live run. */
export type Command = Extract<Happening, { type: 'cancel' | 'answer' }>;

/** Gets accepted runs carried out. */
export interface Dispatch {
  /** Resolves once the run is on disk. Gives its live state if it has already begun in this process. */
  accept(run: Run): Promise<RunState | undefined>;
  /** Resolves once the command's effect is on disk. */
  send(runId: string, command: Command): Promise<void>;
  /** Picks up the runs that earlier processes left unfinished (all, or one batch's), without delaying anything else. */
  recover(batchId?: string): void;
  /** Ends all work so that a later process can go on with it. */
  stop(): Promise<void>;
}

/**
 * What a process is for. A server takes `requests` and, by default, does `both`; a worker carries out `runs`; a command
 * line carries out only its `own runs`. With SQLite there is one process, which does whatever there is to do.
 */
export type Duty = 'requests' | 'runs' | 'both' | 'own runs';
