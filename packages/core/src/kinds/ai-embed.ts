import * as z from 'zod';
import { defineKind } from './definition.ts';
import { modelConfig, modelFields } from './model-settings.ts';

export const aiEmbed = defineKind({
  family: 'ai',
  capability: 'embed',
  label: 'Embed',
  help: 'Turns text into vectors. Long text is cut into chunks, with one vector each.',
  keywords: ['vector', 'embedding', 'rag', 'search'],
  config: z.strictObject({
    ...modelConfig,
    chunkSize: z.int().min(1).default(2000),
    chunkOverlap: z.int().min(0).default(0),
  }),
  fields: {
    ...modelFields,
    chunkSize: { editor: 'number', label: 'Chunk size', help: 'The most characters in one chunk.' },
    chunkOverlap: { editor: 'number', label: 'Chunk overlap', help: 'Characters that neighbouring chunks share.' },
  },
  inputs: () => [{ name: 'text', type: 'text', orType: 'list<text>' }],
  outputs: () => [{ name: 'embedding', type: 'embedding' }],
  faults: ({ chunkSize, chunkOverlap }, messages) =>
    chunkOverlap >= chunkSize ? [{ field: 'chunkOverlap', message: messages.overlapTooLarge(chunkSize) }] : [],
});
