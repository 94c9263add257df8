import { causeOf, isNestedTooDeep, LIMITS, type Values } from '@weir/core';
import { rejection } from '../../failure.ts';
import type { TextResult } from '../../providers/capabilities.ts';
import type { Check, Sandbox, TaskOptions } from '../../sandbox/sandbox.ts';
import { ThinkFilter } from './think.ts';

interface Rules {
  schema?: Record<string, unknown>;
  checks: Check[];
}

/** As much of a rejected reply as is worth showing the model again. */
const MAX_ECHOED_CHARACTERS = 20_000;

export const rejectReply = (reason: string, reply: string): Error =>
  rejection(reason, reply.length <= MAX_ECHOED_CHARACTERS && reply.trim() ? reply : undefined);

/** Takes off a code fence around the whole answer. Fences inside it, as in a JSON string, are content. */
function unfence(text: string): string {
  const trimmed = text.trim();
  const opening = /^(`{3,})(?:json[c5]?\b|[\w-]*(?=\s*\n))?/i.exec(trimmed);
  if (!opening?.[1] || !trimmed.endsWith(opening[1])) return trimmed;
  return trimmed.slice(opening[0].length, -opening[1].length).trim();
}

function parseJson(text: string): unknown {
  let json: unknown;
  try {
    json = JSON.parse(text, (_, value) => {
      if (typeof value === 'number' && !Number.isFinite(value)) throw new RangeError('a number is too large');
      return value;
    });
  } catch (error) {
    throw rejectReply(`The reply is not valid JSON (${causeOf(error)}). Give only the JSON, with no other text.`, text);
  }
  if (isNestedTooDeep(json)) throw rejectReply(`The JSON is nested more than ${LIMITS.jsonDepth} levels deep.`, text);
  return json;
}

/** Parse, schema, checks. Gives the node's outputs, or throws the rejection that the model will be told. */
export async function acceptReply(
  sandbox: Sandbox,
  reply: Pick<TextResult, 'text' | 'finish'>,
  { schema, checks }: Rules,
  inputs: Values,
  limits: TaskOptions,
): Promise<{ text: string; json?: unknown }> {
  const think = new ThinkFilter();
  const answer = think.push(reply.text) + think.flush();
  if (reply.finish === 'length') throw rejection('The reply was cut off by the token limit. It must be shorter.');
  if (reply.finish === 'filtered') throw rejection("The provider's content filter stopped the reply.");
  if (think.isUnclosed) throw rejection('The reply opened a <think> block and never closed it, so it has no answer.');
  if (!answer.trim()) throw rejection('The reply was empty.');

  const text = schema ? unfence(answer) : answer;
  const outputs = schema ? { text, json: parseJson(text) } : { text };
  const reasons = await sandbox.judge({ schema, checks, output: schema ? outputs.json : text, inputs }, limits);
  if (reasons.length > 0) throw rejectReply(reasons.join('\n'), text);
  return outputs;
}
