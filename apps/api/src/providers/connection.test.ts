import { expect, test } from 'vitest';
import { listModels, testConnection } from './check-connection.ts';
import { connectionSchema, httpConnectionSchema } from './connection.ts';
import { PRESETS, presetsWithKeys } from './presets.ts';
import { serve } from './testing/helpers.ts';
import { sendJson } from './testing/loopback.ts';

const flite = { type: 'command', capability: 'speech', command: ['flite', '-o', '{output}'] };

test('a pasted key is trimmed, and limits have defaults', () => {
  expect(connectionSchema.parse({ type: 'openai', apiKey: ' sk-1\n' })).toEqual({
    type: 'openai',
    apiKey: 'sk-1',
    maxConcurrent: 16,
  });
});

test('only the config file can define a command', () => {
  expect([connectionSchema, httpConnectionSchema].map((schema) => schema.safeParse(flite).success)).toEqual([
    true,
    false,
  ]);
});

test.each([
  [{ type: 'openai-compatible' }, 'needs a base URL'],
  [{ type: 'openai', baseUrl: 'localhost:11434' }, 'must start with http'],
  [{ type: 'openai', baseUrl: 'not a url' }, 'must start with http'],
  [{ type: 'openai', baseUrl: 'https://me:secret@models.invalid' }, 'cannot hold a password'],
  [{ type: 'openai', apiKey: 'sk-1…' }, 'Copy it again'],
  [{ type: 'openai', apikey: 'sk-1' }, 'apikey'],
  [{ ...flite, command: 'flite -o {output}' }, 'as an array'],
  [{ ...flite, command: ['flite', '-t', '{text}'] }, '{text} is not a placeholder'],
  [{ ...flite, command: ['{model}'] }, 'name of the program'],
])('%j is refused', (connection, words) => {
  expect(connectionSchema.safeParse(connection).error.issues[0].message).toContain(words);
});

test('every preset is a valid connection, and is found by its usual key', () => {
  for (const { type, baseUrl } of PRESETS) expect(httpConnectionSchema.safeParse({ type, baseUrl }).success).toBe(true);
  expect(presetsWithKeys({ GOOGLE_API_KEY: 'key', OPENAI_API_KEY: '' })).toMatchObject([
    { preset: { id: 'google' }, variable: 'GOOGLE_API_KEY' },
  ]);
});

test('the connection test names a missing key and a silent server', async () => {
  expect((await testConnection(connectionSchema.parse({ type: 'anthropic' }))).message).toContain('no API key');
  const silent = connectionSchema.parse({ type: 'openai-compatible', baseUrl: (await serve(() => {})).origin });
  expect((await testConnection(silent, 50)).message).toContain('did not answer within 0.05 s');
});

test('a public list of models does not hide a wrong key', async () => {
  const { origin } = await serve(({ method }, response) =>
    method === 'GET' ? sendJson(response, { data: [{ id: 'b' }, { id: 'a' }] }) : sendJson(response, {}, 401),
  );
  const connection = connectionSchema.parse({ type: 'openai-compatible', baseUrl: origin });
  expect(await listModels(connection)).toEqual([{ id: 'a' }, { id: 'b' }]);
  expect((await testConnection(connection)).message).toContain('did not accept the key');
});
