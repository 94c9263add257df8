import * as z from 'zod';
import type { Field } from './definition.ts';

export const speechConfig = {
  text: z.string().default('{{ text }}'),
  format: z.enum(['mp3', 'wav', 'opus', 'aac', 'flac']).optional(),
  speed: z.number().min(0.25).max(4).optional(),
};

export const speechFields = {
  text: {
    editor: 'template',
    label: 'Text',
    help: "What to say. Text beyond the provider's limit is split at sentences and the audio joined.",
    required: true,
  },
  format: { editor: 'select', label: 'Format', help: 'The audio format to ask for.', advanced: true },
  speed: { editor: 'number', label: 'Speed', help: '1 is the normal pace.', advanced: true },
} satisfies Record<string, Field<unknown>>;
