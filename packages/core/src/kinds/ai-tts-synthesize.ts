import * as z from 'zod';
import { defineKind } from './definition.ts';
import { speechConfig, speechFields } from './speech-settings.ts';

export const aiTtsSynthesize = defineKind({
  family: 'ai',
  label: 'Speak with voice',
  help: 'Reads text aloud in a created voice, which brings its own connection and model.',
  keywords: ['tts', 'speech', 'audio', 'synthesize'],
  config: z.strictObject(speechConfig),
  fields: speechFields,
  inputs: () => [{ name: 'voice', type: 'voice' }],
  outputs: () => [{ name: 'audio', type: 'audio' }],
});
