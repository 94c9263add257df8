import * as z from 'zod';
import type { Field } from './definition.ts';

export interface ModelRef {
  connection: string;
  model: string;
}

/** Splits at the first slash, since model ids hold slashes of their own. */
export function parseModelRef(ref: string): ModelRef {
  const slash = ref.indexOf('/');
  return { connection: ref.slice(0, slash), model: ref.slice(slash + 1) };
}

export const modelRefSchema = z.string().refine((text) => /^[^/]+\/.+$/.test(text), { params: { rule: 'modelRef' } });

export const modelConfig = { model: modelRefSchema.optional(), fallbackModel: modelRefSchema.optional() };

export const modelFields = {
  model: { editor: 'model', label: 'Model', help: "Left empty, the server's default for this kind of work." },
  fallbackModel: {
    editor: 'model',
    label: 'Fallback model',
    help: 'Takes over, with a fresh transient budget, when the first model stays unavailable.',
    advanced: true,
  },
} satisfies Record<string, Field<unknown>>;

export const promptField = {
  editor: 'template',
  label: 'Prompt',
  help: 'Each {{ name }} becomes an input port.',
  required: true,
} satisfies Field<unknown>;

export const seedField = {
  editor: 'number',
  label: 'Seed',
  help: 'Asks the provider for repeatable results, where it can give them.',
  advanced: true,
} satisfies Field<unknown>;
