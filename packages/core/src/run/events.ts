import type { Values } from '../values.ts';

export const RUN_END_STATUSES = ['COMPLETED', 'FAILED', 'CANCELED', 'SKIPPED'] as const;
export const RUN_LIVE_STATUSES = ['ACCEPTED', 'QUEUED', 'RUNNING'] as const;
export const RUN_STATUSES = [...RUN_LIVE_STATUSES, ...RUN_END_STATUSES] as const;
export const NODE_STATUSES = ['PENDING', 'RUNNING', 'WAITING', ...RUN_END_STATUSES] as const;
export const JOB_STATUSES = ['SUBMITTED', 'RUNNING', 'COMPLETED', 'FAILED', 'TIMEOUT', 'CANCELED'] as const;

export type RunStatus = (typeof RUN_STATUSES)[number];
export type NodeStatus = (typeof NODE_STATUSES)[number];
export type JobStatus = (typeof JOB_STATUSES)[number];

/** True of a run's or a node's end states, and of the type of a run's end event. */
export const hasEnded = (status: string): boolean =>
  status === 'COMPLETED' || status === 'FAILED' || status === 'CANCELED' || status === 'SKIPPED';

export interface UnitError {
  code: string;
  message: string;
  /** On a node with `each`: the first item that failed. */
  item?: number;
}

export interface RunError extends UnitError {
  node?: string;
}

/** What one provider call used. An unknown price is left out, never 0. */
export interface CallUsage {
  tokens: number;
  costUsd?: number;
}

/** Stands for a large value, which the store keeps once and hands out on demand. */
export interface StoredRef {
  sha256: string;
  bytes: number;
}

/** A unit of work: a node or, with `item`, one item of a node with `each`. */
export interface UnitRef {
  node: string;
  item?: number;
}

export type SkipReason = 'UPSTREAM_SKIPPED' | 'UPSTREAM_FAILED' | 'DENIED';
export type CancelReason = 'RUN_ENDED' | 'SUPERSEDED';

/** A provider call that is about to be made. */
export interface CallStart {
  job: string;
  model: string;
  /** It submits an outside task. */
  external?: boolean;
}

/** What a unit tells of itself while it works. */
export type Report =
  | { type: 'NODE_PROGRESS'; delta?: string; percent?: number; elapsedMs?: number; call?: CallStart; usage?: CallUsage }
  | { type: 'NODE_EXTERNAL_SUBMITTED'; job: string; handle: unknown }
  | { type: 'NODE_EXTERNAL_RUNNING'; job: string }
  | { type: 'NODE_EXTERNAL_COMPLETED'; job: string }
  | { type: 'NODE_EXTERNAL_FAILED'; job: string; error: UnitError };

export interface Retrying {
  type: 'NODE_RETRYING';
  /** The budget that was spent. A call that a restart cut short spends `none`. */
  budget: 'content' | 'transient' | 'none';
  /** The next attempt, out of `attempts` in that budget. */
  attempt: number;
  attempts: number;
  retryAt: number;
  error: UnitError;
  /** The rejected reply, which the model is shown again. */
  reply?: string;
  /** From here on the fallback model is asked. */
  fallback?: boolean;
}

/** Control nodes and whole `each` nodes name no outputs: theirs follow from earlier events, so a value is logged once. */
export interface Completed {
  type: 'NODE_COMPLETED';
  outputs?: Values;
  /** Outputs that are too large to travel in the event. */
  stored?: Record<string, StoredRef>;
  /** The port that a branch chose. */
  port?: string;
  /** The ports that a merge accepted, in port order. */
  accepted?: string[];
  /** Taken from the run that this one retries. */
  reused?: boolean;
  /** Who approved. */
  by?: string;
}

export type UnitEventBody = UnitRef &
  (
    | Report
    | Retrying
    | Completed
    | { type: 'NODE_STARTED'; items?: number }
    | { type: 'NODE_WAITING'; question: string }
    | { type: 'NODE_SKIPPED'; reason: SkipReason; by?: string }
    | { type: 'NODE_FAILED'; error: UnitError }
    | { type: 'NODE_CANCELED'; reason: CancelReason }
  );

export type EventBody =
  | UnitEventBody
  | { type: 'STARTED'; by?: string }
  | { type: 'COMPLETED' }
  | { type: 'SKIPPED' }
  | { type: 'FAILED'; error: RunError }
  | { type: 'CANCELED'; by?: string };

/** `seq` counts from 1 with no gap; `at` is in milliseconds since 1970. */
export type RunEvent = { seq: number; at: number } & EventBody;
export type UnitEvent = { seq: number; at: number } & UnitEventBody;
