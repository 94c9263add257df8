import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redact, StreamRedactor } from './redact.ts';

const SECRET = 'sk-a/b+c"d=0123456789';

test.each([
  ['as it is', SECRET],
  ['in JSON', JSON.stringify(SECRET).slice(1, -1)],
  ['in JSON with escaped slashes', JSON.stringify(SECRET).slice(1, -1).replace('/', '\\/')],
  ['in a URL', encodeURIComponent(SECRET)],
])('a secret is masked %s', (_, form) => {
  expect(redact(`<${form}|${form}>`, [SECRET])).toBe('<[redacted]|[redacted]>');
});

test.each(['', 'a', 'a:', 'api:'])('a secret is masked in base64 after %j', (before) => {
  expect(redact(btoa(`${before}${SECRET}!`), [SECRET])).toMatch(/^.{0,6}\[redacted\].{0,4}$/);
});

test('the dummy keys of local servers leave text alone', () => {
  expect(redact('ollama is EMPTY', ['ollama', 'EMPTY', ''])).toBe('ollama is EMPTY');
});

test('text that cannot begin a secret is not held back', () => {
  const stream = new StreamRedactor([SECRET]);
  expect([stream.push('你好 '), stream.push('key sk-'), stream.push('not '), stream.flush()]).toEqual([
    '你好 ',
    'key ',
    'sk-not ',
    '',
  ]);
});

test('however a text is cut into deltas, they add up to the masked whole', () => {
  const secrets = ['abababab', 'abababab-longer', 'b-longer-still'];
  const texts = fc.array(fc.constantFrom('a', 'b', 'abab', ' ', '-longer', '-still')).map((parts) => parts.join(''));
  fc.assert(
    fc.property(texts, fc.infiniteStream(fc.integer({ min: 1, max: 9 })), (text, sizes) => {
      const stream = new StreamRedactor(secrets);
      let shown = '';
      for (let at = 0; at < text.length; ) {
        const delta = text.slice(at, at + sizes.next().value);
        shown += stream.push(delta);
        at += delta.length;
      }
      expect(shown + stream.flush()).toBe(redact(text, secrets));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
