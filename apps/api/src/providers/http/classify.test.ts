import { expect, test } from 'vitest';
import { retryAfterMs, statusFailure } from './classify.ts';

const failure = (status, body) =>
  statusFailure(new URL('http://models.invalid'), status, {}, typeof body === 'string' ? body : JSON.stringify(body));
const error = (message, code?) => ({ error: { message, code } });

test.each([
  [408, '', 'transient', 'is unavailable'],
  [529, error('Overloaded'), 'transient', 'Overloaded'],
  [429, error('You exceeded your current quota', 429), 'transient', 'limiting the rate'],
  [429, error('You exceeded your current quota', 'insufficient_quota'), 'fatal', 'no quota left'],
  [402, { detail: 'Pay first' }, 'fatal', 'no quota left'],
  [401, { detail: { status: 'quota_exceeded', message: '0 credits' } }, 'fatal', 'no quota left'],
  [400, error('API key not valid. Please pass a valid API key.'), 'fatal', 'did not accept the key'],
  [404, error('model "lama" not found, try pulling it first'), 'fatal', 'does not know that model'],
  [404, '404 page not found', 'fatal', 'base URL'],
  [400, error('Too many tokens', 'context_length_exceeded'), 'fatal', 'too long for the model'],
  [400, error('prompt is too long: 250000 tokens > 200000 maximum'), 'fatal', 'too long for the model'],
  [500, error('input (900 tokens) is too large to process'), 'fatal', 'too long for the model'],
  [500, error('image input is not supported - hint: provide the mmproj'), 'fatal', 'cannot do this with that model'],
  [501, error('This server does not support embeddings'), 'fatal', 'cannot do this with that model'],
  [422, { detail: [{ loc: ['body', 'speed'], msg: 'must be positive' }] }, 'fatal', 'speed: must be positive'],
])('%i %j is %s: %s', (status, body, remedy, words) => {
  expect(failure(status, body)).toMatchObject({ remedy, message: expect.stringContaining(words) });
});

test('an error page is told by its title, whatever else it says', () => {
  const page = `<html><head><title>502 Bad Gateway</title></head>${'<p>context length</p>'.repeat(1000)}`;
  expect(failure(502, page).message).toBe(
    'models.invalid is unavailable (HTTP 502): a web page titled "502 Bad Gateway". Try again later, or check the server.',
  );
});

test('the wait is read from seconds, a date or the body', () => {
  const now = Date.parse('2026-03-01T12:00:00Z');
  const asked = (value) => retryAfterMs({ 'retry-after': value }, '', now);
  expect(['2', '0.5', 'Sun, 01 Mar 2026 12:00:30 GMT', 'Sun, 01 Mar 2026 11:00:00 GMT', 'soon'].map(asked)).toEqual([
    2000,
    500,
    30_000,
    0,
    undefined,
  ]);
  expect(retryAfterMs({}, '{"retryDelay": "12s"}')).toBe(12_000);
});
