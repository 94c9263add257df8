import * as z from 'zod';
import { defineKind } from './definition.ts';
import { modelConfig, modelFields } from './model-settings.ts';

export const aiTtsCreateVoice = defineKind({
  family: 'ai',
  capability: 'voices',
  label: 'Create voice',
  help: 'Clones a voice from a sample, or designs one from a description. The voice is kept for later runs.',
  keywords: ['tts', 'clone', 'design', 'speech'],
  config: z.strictObject({
    ...modelConfig,
    mode: z.enum(['clone', 'design']).default('clone'),
    name: z.string().optional(),
    description: z.string().optional(),
  }),
  fields: {
    ...modelFields,
    mode: { editor: 'select', label: 'Mode', help: 'Clone a recording, or design from words.' },
    name: { editor: 'line', label: 'Name', help: "What the voice is listed as. Left empty, the node's id." },
    description: { editor: 'template', label: 'Description', help: 'How the voice sounds. Designing needs one.' },
  },
  inputs: ({ mode }) => (mode === 'clone' ? [{ name: 'sample', type: 'audio' }] : []),
  outputs: () => [{ name: 'voice', type: 'voice' }],
  faults: ({ mode, description }, messages) =>
    mode === 'design' && !description?.trim() ? [{ field: 'description', message: messages.required() }] : [],
});
