import * as z from 'zod';
import { defineKind } from './definition.ts';
import { modelConfig, modelFields, promptField } from './model-settings.ts';

export const aiVideo = defineKind({
  family: 'ai',
  capability: 'video',
  label: 'Video',
  help: 'Makes a video from a prompt and, if wired, a first frame. It waits for the provider without holding anything up.',
  keywords: ['clip', 'movie', 'animate'],
  config: z.strictObject({
    ...modelConfig,
    prompt: z.string().default(''),
    durationSeconds: z.number().positive().optional(),
    aspectRatio: z
      .string()
      .refine((text) => /^\d+:\d+$/.test(text), { params: { rule: 'aspectRatio' } })
      .optional(),
  }),
  fields: {
    ...modelFields,
    prompt: promptField,
    durationSeconds: { editor: 'number', label: 'Duration in seconds', help: 'Each model allows its own lengths.' },
    aspectRatio: { editor: 'line', label: 'Aspect ratio', help: 'Width to height, such as 16:9.' },
  },
  inputs: () => [{ name: 'image', type: 'image', optional: true }],
  outputs: () => [{ name: 'video', type: 'video' }],
});
