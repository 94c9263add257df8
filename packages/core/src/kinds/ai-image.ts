import * as z from 'zod';
import { defineKind } from './definition.ts';
import { modelConfig, modelFields, promptField, seedField } from './model-settings.ts';

export const aiImage = defineKind({
  family: 'ai',
  capability: 'image',
  label: 'Image',
  help: 'Draws an image from a prompt, or changes the image that it is given.',
  keywords: ['picture', 'draw', 'photo', 'edit'],
  config: z.strictObject({
    ...modelConfig,
    prompt: z.string().default(''),
    size: z
      .string()
      .refine((text) => /^\d+x\d+$/.test(text), { params: { rule: 'size' } })
      .optional(),
    seed: z.int().optional(),
  }),
  fields: {
    ...modelFields,
    prompt: promptField,
    size: { editor: 'line', label: 'Size', help: 'Width and height in pixels, such as 1024x1024.' },
    seed: seedField,
  },
  inputs: () => [{ name: 'image', type: 'image', optional: true }],
  outputs: () => [{ name: 'image', type: 'image' }],
});
