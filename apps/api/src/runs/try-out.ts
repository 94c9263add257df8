import { findNode, inputsOf, type Values } from '@weir/core';
import { z } from 'zod';
import { byId, idSchema, valuesSchema } from '../api/schemas.ts';
import { acceptReply } from '../executors/ai/accept-reply.ts';
import { DEFAULT_TIMEOUT_MS } from '../executors/timeouts.ts';
import { Failure } from '../failure.ts';
import type { Weir } from '../weir.ts';

// Lets the editor try settings on what a past run saw. No provider is called, and nothing is stored.

const pastUnit = byId.extend({ node: idSchema, item: z.int().min(0).optional() });
const limits = { timeoutMs: DEFAULT_TIMEOUT_MS.transform };

type Outcome<T> = ({ ok: true } & T) | { ok: false; code: string; message: string };

async function outcomeOf<T>(work: Promise<T>): Promise<Outcome<T>> {
  try {
    return { ok: true, ...(await work) };
  } catch (error) {
    if (error instanceof Failure) return { ok: false, code: error.code, message: error.message };
    throw error;
  }
}

async function pastInputs({ runs }: Weir, { id, node, item }: z.infer<typeof pastUnit>): Promise<Values> {
  const { state } = await runs.replay(id);
  const found = findNode(state, node)?.node;
  return found ? inputsOf(state, found, item ?? 0) : {};
}

export const tryChecksInput = pastUnit.extend({
  reply: z.string(),
  schema: z.record(z.string(), z.unknown()).optional(),
  checks: z.array(z.object({ when: z.string(), message: z.string() })),
});

export async function tryChecks(weir: Weir, input: z.infer<typeof tryChecksInput>): Promise<Outcome<{ text: string }>> {
  const inputs = await pastInputs(weir, input);
  return outcomeOf(acceptReply(weir.sandbox, { text: input.reply, finish: 'stop' }, input, inputs, limits));
}

/** `variables` add to what the node was given in that run, for ports that were wired since. */
export const previewTemplateInput = pastUnit.extend({ template: z.string(), variables: valuesSchema.optional() });

export async function previewTemplate(
  weir: Weir,
  input: z.infer<typeof previewTemplateInput>,
): Promise<Outcome<{ text: string }>> {
  const variables = { ...(await pastInputs(weir, input)), ...input.variables };
  return outcomeOf(weir.sandbox.template(input.template, variables, limits).then((text) => ({ text })));
}
