import * as z from 'zod';
import { defineKind } from './definition.ts';
import { modelConfig, modelFields } from './model-settings.ts';

export const aiStt = defineKind({
  family: 'ai',
  capability: 'transcript',
  label: 'Transcribe',
  help: 'Writes down what is said in a recording, with timed segments where the provider gives them.',
  keywords: ['stt', 'speech', 'audio', 'listen', 'subtitles'],
  config: z.strictObject({ ...modelConfig, language: z.string().optional() }),
  fields: {
    ...modelFields,
    language: { editor: 'line', label: 'Language', help: 'A code such as en or zh. Left empty, the model detects it.' },
  },
  inputs: () => [{ name: 'audio', type: 'audio' }],
  outputs: () => [
    { name: 'text', type: 'text' },
    { name: 'segments', type: 'json' },
  ],
});
