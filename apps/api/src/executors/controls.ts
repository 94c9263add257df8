import { ELSE, stateOf } from '@weir/core';
import { Failure } from '../failure.ts';
import type { Executor } from './attempt.ts';
import { sleepUntil } from './sleep-until.ts';
import { sandboxLimits, seconds } from './timeouts.ts';

// Merges and plain NOOPs have no executor: the run machine completes them itself.

export const branch: Executor<'CONTROL_BRANCH'> = async (attempt) => {
  const { services, node, inputs } = attempt;
  const { cases } = node.config;
  const conditions = cases.map(({ when }) => when);
  const chosen = await services.sandbox.firstTrue(conditions, inputs, sandboxLimits(attempt, node.timeoutMs));
  return { [cases[chosen]?.name ?? ELSE]: inputs.value };
};

/** A person's answer goes straight to the run machine, and aborts this. All that is left here is the deadline. */
export const approval: Executor<'CONTROL_NOOP'> = async ({ state, node, signal, idle }) => {
  const { timeoutMs = Number.POSITIVE_INFINITY } = node;
  await idle(sleepUntil((stateOf(state, node).startedAt ?? 0) + timeoutMs, signal));
  throw new Failure('TIMEOUT', `Nobody answered within ${seconds(timeoutMs)}. Retry the run to ask again.`);
};
