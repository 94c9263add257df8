import type { FileValue } from '@weir/core';
import type { Attempt, Executor } from './attempt.ts';
import { withHeartbeat } from './heartbeat.ts';
import { DEFAULT_TIMEOUT_MS, sandboxLimits } from './timeouts.ts';

export const template: Executor<'TRANSFORM_TEMPLATE'> = async (attempt) => {
  const { services, node, inputs } = attempt;
  const limits = sandboxLimits(attempt, node.timeoutMs);
  return { text: await services.sandbox.template(node.config.template ?? '', inputs, limits) };
};

export const script: Executor<'TRANSFORM_SCRIPT'> = async (attempt) => {
  const { services, node, inputs } = attempt;
  const run = () => services.sandbox.script(node.config.code, inputs, sandboxLimits(attempt, node.timeoutMs));
  // Within its default time a script cannot be silent for long enough to need a heartbeat.
  return { value: await (node.timeoutMs ? withHeartbeat(attempt, run) : run()) };
};

async function readDocument(attempt: Attempt<'TRANSFORM_EXTRACT'>): Promise<string> {
  const { services, node, inputs } = attempt;
  const file = await services.artifacts.local(inputs.input as FileValue);
  const limits = sandboxLimits(attempt, node.timeoutMs ?? DEFAULT_TIMEOUT_MS.document);
  return withHeartbeat(attempt, () => services.sandbox.document(file, limits));
}

export const extract: Executor<'TRANSFORM_EXTRACT'> = async (attempt) => {
  const { services, node, inputs } = attempt;
  const { mode, path = '', pattern = '' } = node.config;
  const limits = sandboxLimits(attempt, node.timeoutMs);
  if (mode === 'path') return { value: await services.sandbox.jsonPath(path, inputs.input, limits) };
  if (mode === 'regex') return { value: await services.sandbox.regex(pattern, inputs.input as string, limits) };
  return { value: await readDocument(attempt) };
};
