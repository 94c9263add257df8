import { readFile, rm, stat } from 'node:fs/promises';
import { expect, onTestFinished, test } from 'vitest';
import { SCRIPTED_KEY, startScriptedProvider } from '../providers/testing/scripted-provider.ts';
import { WeirProcess } from '../testing/weir-process.ts';
import { keyFileOf } from './open-secrets.ts';
import { Secrets } from './secrets.ts';

const secrets = new Secrets('a'.repeat(32));

test.each(['', 'sk-123', '密钥 🔑\0'])('%j opens as it was sealed, and never seals the same twice', (secret) => {
  expect(secrets.open(secrets.seal(secret))).toBe(secret);
  expect(secrets.seal(secret)).not.toBe(secrets.seal(secret));
});

test('another key, another context, or any changed or missing byte opens nothing', () => {
  const sealed = secrets.seal('sk-123', 'here');
  expect(secrets.open(sealed, 'here')).toBe('sk-123');
  expect(() => secrets.open(sealed, 'there')).toThrow();
  expect(() => new Secrets('b'.repeat(32)).open(sealed, 'here')).toThrow();
  const bytes = Buffer.from(sealed, 'base64');
  for (const [at, byte] of bytes.entries()) {
    expect(() => secrets.open(Buffer.from(bytes.with(at, byte ^ 1)).toString('base64'), 'here')).toThrow();
    expect(() => secrets.open(bytes.subarray(0, at).toString('base64'), 'here')).toThrow();
  }
});

test('a wrong or missing key stops the start, and the right one still opens everything', async () => {
  const provider = await startScriptedProvider();
  const weir = await WeirProcess.start();
  onTestFinished(() => weir.close().then(provider.close));
  await weir.post('/connections', { name: 'mine', connection: provider.connections.chat });
  await weir.stop();

  const file = keyFileOf(weir.dataDir);
  const key = await readFile(file, 'utf8');
  if (process.platform !== 'win32') expect((await stat(file)).mode & 0o777).toBe(0o600);

  weir.options.env = { WEIR_ENCRYPTION_KEY: 'x'.repeat(32) };
  await expect(weir.boot()).rejects.toThrow('The encryption key in WEIR_ENCRYPTION_KEY is the wrong one.');
  expect(await readFile(file, 'utf8')).toBe(key);

  weir.options.env = {};
  await rm(file);
  await expect(weir.boot()).rejects.toThrow('The encryption key is missing.');
  await expect(stat(file)).rejects.toThrow('ENOENT');

  weir.options.env = { WEIR_ENCRYPTION_KEY: key };
  await weir.boot();
  expect((await weir.post('/connections/test', { name: 'mine' })).ok).toBe(true);
  expect(provider.requests[0].headers.authorization).toBe(`Bearer ${SCRIPTED_KEY}`);
});
