import { KINDS } from '@weir/core';
import { expect, it } from 'vitest';
import { matcher } from '../ui/search.ts';
import { kindWords } from './kind-search.ts';

it.each([
  ['summar', 'AI_GENERATE'],
  ['翻译', 'AI_GENERATE'],
  ['read aloud', 'AI_TTS'],
  ['race', 'CONTROL_MERGE'],
  ['if', 'CONTROL_BRANCH'],
])('finds a kind by the job "%s"', (query, kind) => {
  expect(KINDS.filter((one) => matcher(query)(kindWords(one, 'en')))).toEqual([kind]);
});
