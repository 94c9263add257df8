import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NearDuplicates } from './near-duplicates.ts';

function areAlike(first, second, threshold = 0.75) {
  const index = new NearDuplicates(threshold);
  index.add(first);
  return index.claim(second) !== undefined;
}

// Model-labelled pairs.
test.each([
  ['Which river is the longest in Africa?', 'which river is the LONGEST in Africa', true],
  ['Which river is the longest in Africa?', 'Which river is longest in Africa?', true],
  ['中国最长的河流是哪一条？', '请问，中国最长的河流是哪一条', true],
  ['ＡＢＣ', 'abc', true],
  ['是', '是。', true],
  ['Which river is the longest in Africa?', 'Why do rivers meander on flat land?', false],
  ['What is the capital of France?', 'What is the capital of Spain?', false],
  ['中国最长的河流是哪一条？', '河流为什么会在平原上弯曲？', false],
  ['What is 12 + 7?', 'What is 12 - 7?', false],
  ['是', '否', false],
])('%s / %s: %s', (first, second, alike) => expect(areAlike(first, second)).toBe(alike));

test('the index finds whatever comparing each pair would', () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom('ab', 'b', 'c', '水', '河'), maxLength: 10 }), {
    maxLength: 30,
    size: 'max',
  });
  fc.assert(
    fc.property(texts, fc.constantFrom(0.3, 0.5, 0.75, 1), (all, threshold) => {
      const index = new NearDuplicates(threshold);
      const accepted = [];
      for (const text of all) {
        const expected = accepted.some((earlier) => areAlike(earlier, text, threshold));
        expect(index.claim(text) !== undefined).toBe(expected);
        if (!expected) accepted.push(text);
      }
    }),
    { seed: 11, numRuns: 200 },
  );
});
