import { flow, node } from '@weir/core/testing';
import { describe, expect, test } from 'vitest';
import { placeholderVideo } from '../executors/placeholders/index.ts';
import { closedOrigin, serve } from '../providers/testing/helpers.ts';
import { sendJson } from '../providers/testing/loopback.ts';
import { SCRIPTED_KEY } from '../providers/testing/scripted-provider.ts';
import { ApiClient } from '../testing/api-client.ts';
import { useWeir } from '../testing/use-weir.ts';
import { leaksOf } from './testing/leaks.ts';

const ENVIRONMENT_KEY = 'sk-from-the-environment-81d3';
const AGENT_SECRETS = { env: 'agent-variable-4c7e', argument: 'agent-argument-90ab' };

const server = useWeir((provider) => ({
  env: {
    OPENAI_API_KEY: ENVIRONMENT_KEY,
    OPENAI_BASE_URL: '',
    ANTHROPIC_API_KEY: '',
    GROQ_API_KEY: 'for-a-gateway',
    GROQ_BASE_URL: provider.origin,
  },
  config: {
    connections: {
      ...provider.connections,
      agent: {
        type: 'command',
        capability: 'text',
        command: ['agent', AGENT_SECRETS.argument],
        env: { ANY: AGENT_SECRETS.env },
      },
    },
    defaults: { video: 'clips/scripted/video' },
  },
}));

const add = (name, changes = {}) =>
  server.weir.post('/connections', { name, connection: { ...server.provider.connections.chat, ...changes } });
/** Leaves the key out, as the page does. */
const keyless = (changes = {}) => ({ ...server.provider.connections.chat, apiKey: undefined, ...changes });
const change = (name, changes) => server.weir.request('PUT', `/connections/${name}`, { connection: keyless(changes) });
const listed = async (wanted) =>
  (await server.weir.get('/connections')).connections.find(({ name }) => name === wanted);
const asking = (model?: string) => flow({ ask: node('AI_GENERATE', { model, prompt: 'Hi' }) });
const refusal = (status, words) => ({ status, body: { message: expect.stringContaining(words) } });

describe('a saved connection', () => {
  test('serves runs at once and after a crash, and its key shows nowhere', async () => {
    const { weir } = server;
    const added = await add('本地');
    expect(added).toMatchObject({ hasKey: true, readOnly: false, maxConcurrent: 16 });
    expect((await weir.run(asking('本地/scripted'))).status).toBe('COMPLETED');
    await weir.restart();
    const run = await weir.run(asking('本地/scripted'));
    expect(run.status).toBe('COMPLETED');
    const { models } = await weir.get('/connections/本地/models');
    expect(models).toContainEqual({ id: 'scripted' });
    expect(await leaksOf(SCRIPTED_KEY, weir, added, await weir.get('/connections'), await weir.jobs(run.id))).toEqual(
      [],
    );
  });

  test('keeps its key through an edit, until one replaces or removes it', async () => {
    const works = async () => (await server.weir.post('/connections/test', { name: 'edited' })).ok;
    await add('edited');
    await change('edited', { maxConcurrent: 3, baseUrl: `${keyless().baseUrl}/` });
    expect(await works()).toBe(true);
    await change('edited', { apiKey: 'sk-another-key' });
    expect(await works()).toBe(false);
    expect((await change('edited', { apiKey: '' })).body.hasKey).toBe(false);
  });

  test('never sends its key to a changed base URL or type, by Save or by Test', async () => {
    const elsewhere = await serve((_, response) => sendJson(response, { data: [] }));
    await add('guarded');
    const sent = server.provider.requests.length;
    for (const moved of [
      { baseUrl: `${elsewhere.origin}/v1` },
      { baseUrl: `${keyless().baseUrl}/other` },
      { type: 'anthropic' },
    ]) {
      expect(await change('guarded', moved)).toMatchObject(refusal(400, 'Enter the key again'));
      const tested = await server.weir.request('POST', '/connections/test', {
        name: 'guarded',
        connection: keyless(moved),
      });
      expect(tested).toMatchObject(refusal(400, 'Enter the key again'));
    }
    await server.weir.post('/connections/test', { name: 'chat', connection: keyless({ baseUrl: elsewhere.origin }) });
    expect(new Set(elsewhere.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([undefined]));
    expect(server.provider.requests).toHaveLength(sent);
  });

  test('gives a new key to the tasks that are waiting', async () => {
    let validKey = 'r8-the-old-key';
    const clips = await serve(({ headers, path }, response) => {
      if (headers.authorization !== `Bearer ${validKey}`) return sendJson(response, { detail: 'Invalid token.' }, 401);
      if (path === '/file') return response.end(placeholderVideo().bytes);
      validKey = 'r8-the-new-key';
      sendJson(response, { id: 'task', status: 'succeeded', output: `${clips.origin}/file` });
    });
    const account = { type: 'replicate', baseUrl: clips.origin };
    await add('rotated', { ...account, apiKey: validKey });
    const id = await server.weir.start(flow({ film: node('AI_VIDEO', { model: 'rotated/a/b', prompt: 'Hi' }) }));
    await server.weir.event(id, 'NODE_EXTERNAL_SUBMITTED');
    await change('rotated', { ...account, apiKey: validKey });
    expect((await server.weir.ended(id)).status).toBe('COMPLETED');
  });

  test('takes new limits while its calls are in flight', async () => {
    const { weir, provider } = server;
    await add('limited', { maxConcurrent: 1 });
    const model = provider.model({ hold: true }, { hold: true }, {});
    const runs = [];
    for (let count = 0; count < 3; count++) runs.push(await weir.start(asking(`limited/${model.id}`)));
    await expect.poll(async () => (await listed('limited')).calls).toEqual({ running: 1, waiting: 2 });
    expect((await change('limited', { maxConcurrent: 2 })).body.calls).toEqual({ running: 2, waiting: 1 });
    for (const index of [0, 1]) (await model.call(index)).release();
    for (const id of runs) expect((await weir.ended(id)).status).toBe('COMPLETED');
    expect((await listed('limited')).calls).toEqual({ running: 0, waiting: 0 });
  });

  test.each([
    ['a/b', {}, 400, 'Name a connection with'],
    ['chat', {}, 409, 'config file'],
    ['x', { baseUrl: 'localhost:11434' }, 400, 'must start with http://'],
    ['x', { apiKey: 'sk-two\nlines' }, 400, 'Copy it again'],
    ['x', { maxConcurrent: 0 }, 400, 'maxConcurrent'],
    ['x', { type: 'command', capability: 'text', command: ['true'] }, 400, 'type'],
  ])('%s with %j is refused', async (name, changes, status, words) => {
    const reply = await server.weir.request('POST', '/connections', { name, connection: keyless(changes) });
    expect(reply).toMatchObject(refusal(status, words));
    expect(await listed('x')).toBeUndefined();
  });

  test('is not replaced by another of the same name', async () => {
    await add('twice');
    await expect(add('twice', { apiKey: '' })).rejects.toThrow('already a connection');
    expect((await listed('twice')).hasKey).toBe(true);
  });
});

test("the config file's connections and defaults are read-only, and show no secret", async () => {
  const { weir } = server;
  expect(await listed('agent')).toMatchObject({ readOnly: true, address: 'agent', capabilities: ['text'] });
  const shown = JSON.stringify([await weir.get('/connections'), await weir.get('/models')]);
  for (const secret of [SCRIPTED_KEY, ...Object.values(AGENT_SECRETS)]) expect(shown).not.toContain(secret);
  expect(await change('chat', {})).toMatchObject(refusal(409, 'config file'));
  expect(await weir.request('DELETE', '/connections/agent')).toMatchObject(refusal(409, 'config file'));
  expect(await weir.request('PUT', '/models/defaults/video', { model: null })).toMatchObject(
    refusal(409, 'config file'),
  );
});

test('an editor sees only what picking a model needs, and changes nothing', async () => {
  const { weir } = server;
  await add('locked', { apiKey: 'sk-wrong-key' });
  const editor = new ApiClient(weir.url, (await weir.post('/keys', { name: 'Editor', role: 'editor' })).key);
  const choices = await editor.get('/models');
  expect(choices.mayChange).toBe(false);
  expect(choices.connections).toContainEqual({ name: 'clips', capabilities: ['image', 'video'] });
  expect((await editor.get('/connections/chat/models')).models).toContainEqual({ id: 'scripted' });
  expect((await editor.get('/connections/locked/models')).error).not.toContain('127.0.0.1');
  expect((await weir.get('/connections/locked/models')).error).toContain('did not accept the key');
  for (const [method, path, body] of [
    ['GET', '/connections'],
    ['POST', '/connections', { name: 'x', connection: keyless() }],
    ['POST', '/connections/test', { name: 'locked' }],
    ['PUT', '/connections/locked', { connection: keyless() }],
    ['DELETE', '/connections/locked'],
    ['PUT', '/models/defaults/text', { model: 'chat/x' }],
  ]) {
    expect((await editor.request(method, path, body)).status).toBe(403);
  }
});

test('Test says what is wrong', async () => {
  const page = await serve((_, response) => response.end('<!doctype html><title>Welcome to nginx</title>'));
  const check = (changes) => server.weir.post('/connections/test', { connection: keyless(changes) });
  expect((await check({ apiKey: 'sk-wrong-key' })).message).toContain('did not accept the key');
  expect((await check({ baseUrl: await closedOrigin() })).message).toContain('Check that the server is running');
  const empty = await serve((_, response) => sendJson(response, {}, 404));
  expect((await check({ baseUrl: empty.origin })).message).toMatch(/no list of models.*ends in \/v1/);
  expect((await check({ baseUrl: page.origin })).message).toMatch(/cannot read.*base URL/);
  expect(await check({ apiKey: ` ${SCRIPTED_KEY}\n` })).toMatchObject({ ok: true });
});

test('a default model serves nodes that name none, and goes with its connection', async () => {
  const { weir, provider } = server;
  const model = provider.model();
  const setDefault = (capability, model) => weir.request('PUT', `/models/defaults/${capability}`, { model });
  await add('usual');
  expect(await setDefault('text', 'nowhere/x')).toMatchObject(refusal(400, 'no connection "nowhere"'));
  expect(await setDefault('voices', 'usual/x')).toMatchObject(refusal(400, 'cannot do voices'));
  await setDefault('text', `usual/${model.id}`);
  expect([(await weir.run(asking())).status, model.calls.length]).toEqual(['COMPLETED', 1]);
  await weir.call('DELETE', '/connections/usual');
  expect((await weir.get('/models')).defaults).toEqual({ video: 'clips/scripted/video' });
  await expect(weir.run(asking())).rejects.toThrow('no default for text');
});

test('a key in the environment is offered by name, for its own service only', async () => {
  const { weir, provider } = server;
  const list = await weir.get('/connections');
  const variableOf = (wanted) => list.presets.find(({ id }) => id === wanted).keyVariable;
  expect(['openai', 'anthropic', 'groq'].map(variableOf)).toEqual(['OPENAI_API_KEY', undefined, undefined]);
  const added = await weir.post('/connections', {
    name: 'openai',
    connection: { type: 'openai', keyVariable: 'OPENAI_API_KEY' },
  });
  expect(added).toMatchObject({ hasKey: true, keyVariable: 'OPENAI_API_KEY' });

  const sent = provider.requests.length;
  for (const keyVariable of ['OPENAI_API_KEY', 'WEIR_API_KEY', undefined]) {
    const connection = keyless({ type: 'openai', keyVariable });
    expect((await change('openai', connection)).status).toBe(400);
    expect((await weir.request('POST', '/connections/test', { name: 'openai', connection })).status).toBe(400);
  }
  expect(provider.requests).toHaveLength(sent);
  expect(await leaksOf(ENVIRONMENT_KEY, weir, list, added)).toEqual([]);
});

test('a connection whose variable is not set says so, and takes no run', async () => {
  const { weir } = server;
  const added = await weir.post('/connections', {
    name: 'unset',
    connection: { type: 'anthropic', keyVariable: 'ANTHROPIC_API_KEY' },
  });
  expect(added.fault).toContain('ANTHROPIC_API_KEY holds no key');
  await expect(weir.run(asking('unset/any'))).rejects.toThrow('ANTHROPIC_API_KEY holds no key');
});
