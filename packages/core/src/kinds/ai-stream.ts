import { aiGenerate } from './ai-generate.ts';

export const aiStream: typeof aiGenerate = {
  ...aiGenerate,
  label: 'Stream',
  help: 'Like Generate, and shows its text as it comes. Other nodes get the reply once it is accepted.',
  keywords: ['llm', 'chat', 'prompt', 'live', 'tokens'],
};
