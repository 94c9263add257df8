import { flow, node } from '@weir/core/testing';
import { beforeAll, expect, test, vi } from 'vitest';
import { ApiClient } from '../testing/api-client.ts';
import { TEST_API_KEY } from '../testing/weir-process.ts';
import { signInOwner, useLocalServer } from './testing/local-server.ts';
import type { Visitor } from './testing/sign-in.ts';
import { bearer, openSocket } from './testing/socket.ts';

const setting = useLocalServer();
let owner: Visitor;
let runId: string;

beforeAll(async () => {
  owner = await signInOwner(setting);
  runId = await new ApiClient(setting.url, TEST_API_KEY).start(
    flow({ ask: node('CONTROL_NOOP', { approval: 'Go?' }) }),
  );
});

/** Follows a run that never ends, over both a WebSocket and server-sent events. */
async function follow(headers: Record<string, string>) {
  const socket = await openSocket(setting.url, headers);
  expect((await socket.call('subscription', 'runs.events', { id: runId })).result.type).toBe('started');
  const stream = await fetch(`${setting.url}/api/v1/runs/${runId}/events`, { headers });
  expect(stream.status).toBe(200);
  return { socket, cutOff: Promise.all([socket.closed, stream.text().catch(() => {})]) };
}

test('subscriptions end with the key, person, role or session that opened them, and no others do', async () => {
  const { keys, people } = setting.weir.accounts;
  const key = await keys.create('revoked', 'viewer', 'test');
  const removed = await owner.invite('removed', 'viewer');
  const lowered = await owner.invite('lowered', 'editor');
  const leaving = await owner.invite('leaving', 'viewer');
  const bystander = await follow(owner.headers);
  const followers = await Promise.all([bearer(key.key), removed.headers, lowered.headers, leaving.headers].map(follow));

  // Straight in the database, as another process would, so that this one is told nothing.
  await keys.revoke(key.id);
  await people.remove((await removed.me()).id);
  await people.setRole((await lowered.me()).id, 'viewer');
  await (await setting.weir.accounts.loadAuth()).signOut(leaving.headers.cookie);

  await Promise.all(followers.map(({ cutOff }) => cutOff));
  expect(bystander.socket.isOpen()).toBe(true);
  expect(await lowered.me()).toMatchObject({ role: 'viewer' });
});

test('a key is looked up once for a burst of requests, and refused as soon as it is revoked here', async () => {
  const { id, key } = await owner.mutate('keys.create', { name: 'busy', role: 'viewer' });
  await expect(owner.mutate('keys.create', { name: 'busy', role: 'admin' })).rejects.toThrow('already a key');
  const { access, keys } = setting.weir.accounts;
  const lookUp = vi.spyOn(keys, 'identify');
  const actors = await Promise.all(Array.from({ length: 100 }, () => access.identify(bearer(key))));
  expect(actors.at(-1)).toEqual({ name: 'busy (API key)', role: 'viewer' });
  expect(lookUp).toHaveBeenCalledTimes(1);
  await expect.poll(async () => (await owner.query('keys.list')).keys[0].lastUsedAt).toBeTypeOf('number');

  const script = new ApiClient(setting.url, key);
  await script.get('/workflows');
  await owner.mutate('keys.revoke', { id });
  expect((await script.request('GET', '/workflows')).status).toBe(401);
});
