import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ThinkFilter } from './think.ts';

test('however a text is cut into pieces, only a leading think block is dropped', () => {
  const texts = fc.string({
    unit: fc.constantFrom('<think>', '</think>', '<', '</th', ' ', '\n', 'a', '水'),
    maxLength: 8,
  });
  fc.assert(
    fc.property(texts, fc.integer({ min: 1, max: 9 }), (text, size) => {
      const filter = new ThinkFilter();
      const pieces = text.match(new RegExp(`.{1,${size}}`, 'gs')) ?? [];
      const answer = pieces.map((piece) => filter.push(piece)).join('') + filter.flush();
      expect(answer).toBe(text.replace(/^\s*<think>.*?(<\/think>\s*|$)/s, ''));
    }),
    { seed: 3, numRuns: 2000 },
  );
});
