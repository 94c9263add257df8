import * as z from 'zod';
import { defineKind } from './definition.ts';
import { modelConfig, modelFields, promptField, seedField } from './model-settings.ts';

export const aiGenerate = defineKind({
  family: 'ai',
  capability: 'text',
  label: 'Generate',
  help: 'Asks a language model for text, or for JSON that fits a schema. Only an accepted reply passes on.',
  keywords: ['llm', 'chat', 'prompt', 'json', 'structured'],
  config: z.strictObject({
    ...modelConfig,
    prompt: z.string().default(''),
    system: z.string().optional(),
    schema: z.record(z.string(), z.unknown()).optional(),
    checks: z.array(z.strictObject({ when: z.string(), message: z.string() })).default([]),
    distinct: z
      .strictObject({ field: z.string().optional(), threshold: z.number().min(0.1).max(1).default(0.75) })
      .optional(),
    temperature: z.number().min(0).max(2).optional(),
    topP: z.number().min(0).max(1).optional(),
    maxTokens: z.int().min(1).optional(),
    seed: z.int().optional(),
  }),
  fields: {
    ...modelFields,
    prompt: promptField,
    system: { editor: 'template', label: 'System prompt', help: 'Standing instructions, sent before the prompt.' },
    schema: {
      editor: 'json-schema',
      label: 'Schema',
      help: 'A JSON Schema that the reply must fit. It adds the output json.',
    },
    checks: {
      editor: 'checks',
      label: 'Checks',
      help: 'JavaScript expressions over output and inputs that must be true. The model is told each message that fails.',
    },
    distinct: {
      editor: 'distinct',
      label: 'Reject near-duplicates',
      help: "Rejects a reply that is too like another item's or batch row's. It compares one field (a dotted path), or the whole reply.",
      advanced: true,
    },
    temperature: { editor: 'number', label: 'Temperature', help: 'Higher is more varied.', advanced: true },
    topP: { editor: 'number', label: 'Top P', help: 'The share of likely tokens to sample from.', advanced: true },
    maxTokens: {
      editor: 'number',
      label: 'Token limit',
      help: 'A reply that this cuts off is rejected.',
      advanced: true,
    },
    seed: seedField,
  },
  inputs: () => [{ name: 'attachment', type: 'file', optional: true }],
  outputs: ({ schema }) => [
    { name: 'text', type: 'text' },
    ...(schema ? [{ name: 'json', type: 'json' } as const] : []),
  ],
  faults: ({ distinct, schema }, messages) =>
    distinct?.field && !schema ? [{ field: 'distinct', message: messages.distinctNeedsSchema() }] : [],
});
