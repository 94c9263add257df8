import { isNestedTooDeep, isOverValueLimit, itemTypeOf, type Kind, LIMITS, misfit, type Values } from '@weir/core';
import { Failure } from '../failure.ts';
import { embed } from './ai/embed.ts';
import { generate } from './ai/generate.ts';
import { image, video } from './ai/pictures.ts';
import { createVoice, speak, synthesize, transcribe } from './ai/speech.ts';
import type { Attempt, Executor } from './attempt.ts';
import { approval, branch } from './controls.ts';
import { DRY_EXECUTORS } from './dry-run.ts';
import { sleepUntil } from './sleep-until.ts';
import { waitForSlice } from './time-slices.ts';
import { extract, script, template } from './transforms.ts';

const EXECUTORS: { [K in Exclude<Kind, 'CONTROL_MERGE'>]: Executor<K> } = {
  AI_GENERATE: generate,
  AI_STREAM: generate,
  AI_EMBED: embed,
  AI_IMAGE: image,
  AI_VIDEO: video,
  AI_TTS: speak,
  AI_STT: transcribe,
  AI_TTS_CREATE_VOICE: createVoice,
  AI_TTS_SYNTHESIZE: synthesize,
  TRANSFORM_EXTRACT: extract,
  TRANSFORM_TEMPLATE: template,
  TRANSFORM_SCRIPT: script,
  CONTROL_BRANCH: branch,
  CONTROL_NOOP: approval,
};

/** Makes one attempt, after any backoff, and holds its outputs to their ports' types and limits. */
export async function execute(attempt: Attempt): Promise<Values> {
  const { node, unit, state, signal } = attempt;
  const retryAt = unit.retrying?.retryAt ?? 0;
  if (retryAt > Date.now()) await attempt.idle(sleepUntil(retryAt, signal));
  const slice = waitForSlice(attempt.run.record.id);
  if (slice) await slice;
  // A task that was picked up after a restart must reach its executor, which cancels it at the provider.
  if (!unit.task) signal.throwIfAborted();

  const executor = (state.dryRun && DRY_EXECUTORS[node.kind]) || EXECUTORS[node.kind as keyof typeof EXECUTORS];
  const outputs = await (executor as Executor<Kind>)(attempt);
  // A branch only passes on a value that was checked where it was made.
  if (node.kind !== 'CONTROL_BRANCH') checkOutputs(attempt, outputs);
  return outputs;
}

function checkOutputs({ node, item }: Attempt, outputs: Values): void {
  for (const [port, declared] of node.outputTypes) {
    const type = item === undefined ? declared : (itemTypeOf(declared) ?? declared);
    const value = outputs[port];
    const found = misfit(type, value);
    if (found) throw new Failure('OUTPUT_TYPE', `The result must be ${type}, but it is ${found}.`);
    if (isNestedTooDeep(value))
      throw new Failure('TOO_LARGE', `The result is nested more than ${LIMITS.jsonDepth} deep.`);
    if (isOverValueLimit(value)) {
      throw new Failure('TOO_LARGE', `The output "${port}" is over 16 MB, the limit for a value on a port.`);
    }
  }
}
