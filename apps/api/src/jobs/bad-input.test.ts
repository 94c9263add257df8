import { flow, node } from '@weir/core/testing';
import { expect, test } from 'vitest';
import { leaksOf } from '../connections/testing/leaks.ts';
import { KEY, serve } from '../providers/testing/helpers.ts';
import { sendJson } from '../providers/testing/loopback.ts';
import { useWeir } from '../testing/use-weir.ts';

const server = useWeir();
let connections = 0;

// Every fault echoes the key, as some providers do.
const json = (status, message) => (response) =>
  sendJson(response, { error: { message: `${message} (${KEY})` } }, status);
const page = (status) => (response) =>
  response
    .writeHead(status, { 'content-type': 'text/html' })
    .end(`<html><title>Gateway trouble</title><p>${KEY}</p></html>`);
const halfStream = (finish) => (response) => {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const events = [`Half of ${KEY.slice(0, 9)}`, `${KEY.slice(9)} and`].map(
    (content) => `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content } }] })}\n\n`,
  );
  response.write(events.join(''), () => finish(response));
};

const REJECTED = { code: 'PROVIDER_REJECTED', calls: 1 };
const UNAVAILABLE = { code: 'PROVIDER_UNAVAILABLE', calls: 2 };

test.each([
  [
    'a wrong key',
    json(401, 'Incorrect API key provided'),
    REJECTED,
    /did not accept the key.*Check the connection's API key/,
  ],
  ['an unknown model', json(404, 'model "m" not found'), REJECTED, /does not know that model.*Choose one/],
  [
    'a model for other work',
    json(404, 'This is not a chat model'),
    REJECTED,
    /cannot do this with that model.*Choose another/,
  ],
  ['a context overflow', json(500, 'the request exceeds the available context size'), REJECTED, /too long.*Shorten/],
  ['an HTML error page', page(502), UNAVAILABLE, /unavailable.*Gateway trouble.*check the server/],
  ['an HTML page sent as a success', page(200), UNAVAILABLE, /cannot read.*base URL/],
  ['a stream that is cut', halfStream((response) => response.socket.end()), UNAVAILABLE, /broke before.*Try again/],
  ['a stream that stops early', halfStream((response) => response.end()), UNAVAILABLE, /before.*Try again/],
])('%s names its cause and remedy, passes nothing on, and shows no key', async (_, reply, { code, calls }, words) => {
  const { weir } = server;
  const provider = await serve((_, response) => reply(response));
  const name = `faulty${connections++}`;
  await weir.post('/connections', {
    name,
    connection: { type: 'openai-compatible', baseUrl: provider.origin, apiKey: KEY },
  });
  const ask = node(
    'AI_STREAM',
    { model: `${name}/m`, prompt: 'Hi' },
    { retry: { transientAttempts: 2, backoffMs: 1 } },
  );
  const run = await weir.run(flow({ ask, next: node('CONTROL_NOOP') }, { wires: ['ask.text -> next.value'] }));

  expect(run).toMatchObject({ status: 'FAILED', error: { code, message: expect.stringMatching(words) } });
  expect([run.nodes.ask.outputs, run.nodes.next.status]).toEqual([undefined, 'SKIPPED']);
  const jobs = await weir.jobs(run.id);
  expect(jobs).toMatchObject(Array(calls).fill({ status: 'FAILED', costUsd: null, error: { code } }));
  expect(jobs[0].exchanges[0].response.body).toBeTruthy();
  const events = await weir.events(run.id);
  const streamed = events.map(({ delta }) => delta).join('');
  expect(await leaksOf(KEY, weir, run, jobs, events, streamed, await weir.get('/jobs'))).toEqual([]);
});

test.each([
  ['clips/owner/name', 'cannot do text. Choose another model'],
  ['nowhere/m', 'Add it under Connections'],
  [`chat/${'m'.repeat(5000)}`, '500 characters at most'],
])('a model that cannot be called is refused before any call (%#)', async (model, words) => {
  const workflow = flow({ ask: node('AI_GENERATE', { model, prompt: 'Hi' }) });
  const { body } = await server.weir.request('POST', '/runs', { workflow });
  expect(body.problems).toMatchObject([
    { code: 'MODEL_UNAVAILABLE', node: 'ask', message: expect.stringContaining(words) },
  ]);
  expect(server.provider.calls).toEqual([]);
});
