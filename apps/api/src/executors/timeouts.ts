import type { TaskOptions } from '../sandbox/sandbox.ts';
import type { Attempt } from './attempt.ts';

export const DEFAULT_TIMEOUT_MS = { transform: 5000, document: 60_000, call: 600_000, task: 3_600_000 };

/** The options of a sandbox task that serves an attempt. */
export const sandboxLimits = ({ run, signal }: Attempt, timeoutMs = DEFAULT_TIMEOUT_MS.transform): TaskOptions => ({
  timeoutMs,
  signal,
  owner: run.record.id,
});

export const seconds = (ms: number): string => `${Number((ms / 1000).toFixed(2))} s`;
