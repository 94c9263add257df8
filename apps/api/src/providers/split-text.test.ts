import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chunkText, splitSpeech } from './split-text.ts';

const parts = ['word', 'a', ' ', ' ', '. ', ', ', '\n', '\n\n', '你好', '。', '🙂', 'e\u0301', '3.14'];
const texts = fc.array(fc.constantFrom(...parts), { maxLength: 150, size: 'max' }).map((picked) => picked.join(''));
const visible = (text) => text.replace(/\s/g, '');

test.each([
  ['It costs 3.50 now. Is it "fair?" Yes, it is.', 20, ['It costs 3.50 now.', 'Is it "fair?"', 'Yes, it is.']],
  ['今天天气很好。他说：“走吧！”我们就出发了。', 9, ['今天天气很好。', '他说：“走吧！”', '我们就出发了。']],
  ['One long sentence, with a pause in it', 25, ['One long sentence,', 'with a pause in it']],
  ['Exactly ten. More', 12, ['Exactly ten.', 'More']],
  ['ab👨‍👩‍👧cd', 9, ['ab', '👨‍👩‍👧c', 'd']],
  [' \n', 10, []],
])('%j is spoken in pieces of %i', (text, limit, pieces) => {
  expect(splitSpeech(text, limit)).toEqual(pieces);
});

test('speech loses nothing, and no piece is too long or holds half a character', () => {
  fc.assert(
    fc.property(texts, fc.integer({ min: 2, max: 60 }), (text, limit) => {
      const pieces = splitSpeech(text, limit);
      expect(visible(pieces.join(''))).toBe(visible(text));
      expect(pieces.filter((piece) => piece.length > limit || !piece.isWellFormed())).toEqual([]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('chunks prefer paragraphs, and overlap by whole sentences or words', () => {
  expect(chunkText('First one here.\n\nTwo. Three is last.', 24)).toEqual(['First one here.', 'Two. Three is last.']);
  expect(chunkText('Aa bb cc. Dd ee. Ff gg hh.', 18, 8)).toEqual(['Aa bb cc. Dd ee.', 'Dd ee. Ff gg hh.']);
  expect(chunkText('一二三四五六七八九十', 6, 2)).toEqual(['一二三四五六', '五六七八九十']);
});

test('chunks cover the whole text, in order, within their size', () => {
  fc.assert(
    fc.property(texts, fc.integer({ min: 2, max: 60 }), fc.nat(), (template, size, seed) => {
      // Each letter becomes a different character, so that a repeated one shows an overlap and nothing else.
      let next = 0x4e00;
      const text = template.replace(/\p{L}/gu, () => String.fromCodePoint(next++));
      const chunks = chunkText(text, size, seed % size);
      const letters = (some) => some.match(/\p{L}/gu) ?? [];
      expect([...new Set(letters(chunks.join('')))]).toEqual(letters(text));
      expect(chunks.filter((chunk) => chunk.length > size || !chunk.isWellFormed())).toEqual([]);
    }),
    { seed: 1, numRuns: 500 },
  );
});
