import { afterAll, expect } from 'vitest';
import type { PoolOptions } from '../pool.ts';
import { Sandbox } from '../sandbox.ts';

/** Long enough for any honest task on a crowded machine. */
export const PATIENT = { timeoutMs: 50_000 };

/** A sandbox that closes when the test file ends. */
export function sharedSandbox(options?: PoolOptions): Sandbox {
  const sandbox = new Sandbox(options);
  afterAll(() => sandbox.close());
  return sandbox;
}

/** What `rejects.toMatchObject` expects of a failure. */
export const failure = (code: string, message: string | RegExp = ''): object => ({
  code,
  message: typeof message === 'string' ? expect.stringContaining(message) : expect.stringMatching(message),
});
