import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Secrets } from '../secrets/secrets.ts';
import { openStore } from '../store/open-store.ts';
import { Connections } from './connections.ts';

const draft = { type: 'openai', apiKey: 'sk-shared-key', maxConcurrent: 1 } as const;

/** Makes the `Connections` of processes that share one database. */
async function database() {
  const dir = await mkdtemp(join(tmpdir(), 'weir-test-'));
  const store = await openStore(dir, undefined);
  onTestFinished(() => store.close().then(() => rm(dir, { recursive: true })));
  return (encryptionKey = 'shared') =>
    new Connections(store, new Secrets(encryptionKey), { connections: {}, defaults: {} });
}

test("another process's changes are seen, and an unchanged connection stays open", async () => {
  const open = await database();
  const [here, there] = [open(), open()];
  await here.create('kept', draft);
  await here.create('edited', draft);
  const [edited, kept] = await there.list();

  await here.update('edited', { ...draft, maxConcurrent: 5 });
  await here.setDefault('text', 'kept/a/b');
  await expect.poll(() => there.defaults()).toEqual({ text: 'kept/a/b' });
  const now = await there.get('edited');
  expect(now.config).toMatchObject({ apiKey: draft.apiKey, maxConcurrent: 5 });
  expect(now.slots).toBe(edited.slots);
  expect(await there.get('kept')).toBe(kept);
});

test('a key sealed with a lost encryption key is named as the fault, and can be entered again', async () => {
  const open = await database();
  await open('lost').create('old', draft);
  const connections = open('new');
  expect(await (await connections.get('old')).test()).toMatchObject({
    message: expect.stringContaining('Enter it again'),
  });
  await connections.update('old', draft);
  expect(await connections.get('old')).toMatchObject({ fault: undefined, config: draft });
});
