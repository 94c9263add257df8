import * as z from 'zod';
import { defineKind } from './definition.ts';
import { modelConfig, modelFields } from './model-settings.ts';
import { speechConfig, speechFields } from './speech-settings.ts';

export const aiTts = defineKind({
  family: 'ai',
  capability: 'speech',
  label: 'Speak',
  help: "Reads text aloud in one of the provider's preset voices.",
  keywords: ['tts', 'speech', 'audio', 'narrate'],
  config: z.strictObject({ ...modelConfig, ...speechConfig, voice: z.string().optional() }),
  fields: {
    ...modelFields,
    ...speechFields,
    voice: { editor: 'line', label: 'Voice', help: "The name or id of one of the provider's presets." },
  },
  outputs: () => [{ name: 'audio', type: 'audio' }],
});
