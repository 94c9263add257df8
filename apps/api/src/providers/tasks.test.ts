import { describe, expect, test } from 'vitest';
import { connect, failureOf, fileOf, KEY, newCall, serve } from './testing/helpers.ts';
import { sendJson } from './testing/loopback.ts';

const handle = { id: 'abc', path: '/maker/app/requests/abc' };

/** A provider whose server gives these replies, each a body or a status and a body, and then repeats the last. */
async function replying(type, ...replies) {
  const server = await serve((_, response) => {
    const reply = replies[server.requests.length - 1] ?? replies.at(-1);
    const [status, body] = Array.isArray(reply) ? reply : [200, reply];
    sendJson(response, body, status);
  });
  return { ...server, ...(await connect({ type, baseUrl: server.origin, apiKey: KEY })) };
}

const failed = (reason) => ({ status: 'failed', reason: expect.stringContaining(reason) });
const wan = (task_status, rest?) => ({ output: { task_status, ...rest } });
const filtered = { generateVideoResponse: { raiMediaFilteredReasons: ['Filtered.'] } };

test.each([
  ['replicate', [{ status: 'starting' }], { status: 'queued' }],
  ['replicate', [{ status: 'processing', logs: ' 5%|▌ | 1/20\n 40%|████ | 8/20' }], { status: 'running', percent: 40 }],
  ['replicate', [{ status: 'failed', error: `No luck with ${KEY}` }], failed('No luck with [redacted]')],
  ['replicate', [{ status: 'succeeded', output: ['Only', ' words'] }], failed('without a file')],
  ['replicate', [{ status: 'succeeded', output: null, data_removed: true }], { status: 'expired' }],
  ['replicate', [{ status: 'canceled' }], { status: 'canceled' }],
  ['replicate', [{ status: 'aborted' }], { status: 'expired' }],
  ['replicate', [[404, {}]], { status: 'expired' }],
  ['fal', [{ status: 'IN_QUEUE' }], { status: 'queued' }],
  ['fal', [{ status: 'IN_PROGRESS' }], { status: 'running' }],
  ['fal', [{ status: 'COMPLETED' }, [422, { detail: [{ loc: ['body', 'seed'], msg: 'odd' }] }]], failed('seed: odd')],
  ['dashscope', [wan('PENDING')], { status: 'queued' }],
  ['dashscope', [wan('RUNNING')], { status: 'running' }],
  ['dashscope', [wan('FAILED', { message: 'Bad size' })], failed('Bad size')],
  ['dashscope', [wan('CANCELED')], { status: 'canceled' }],
  ['dashscope', [wan('UNKNOWN')], { status: 'expired' }],
  ['google', [{ name: 'abc' }], { status: 'running' }],
  ['google', [{ name: 'abc', done: true, error: { code: 3, message: 'Too long' } }], failed('Too long')],
  ['google', [{ name: 'abc', done: true, response: filtered }], failed('Filtered.')],
])('%s: %j is %j', async (type, replies, state) => {
  expect(await (await replying(type, ...replies)).videoTask.poll(handle, newCall())).toEqual(state);
});

describe.each([
  ['replicate', 'POST /predictions/abc/cancel'],
  ['fal', 'PUT /maker/app/requests/abc/cancel'],
  ['dashscope', 'POST /api/v1/tasks/abc/cancel'],
])('%s', (type, cancelRequest) => {
  test('is asked to cancel, which is harmless when late', async () => {
    const { videoTask, requests } = await replying(type, [400, { message: 'Already completed' }]);
    await videoTask.cancel(handle, newCall());
    expect(requests.map(({ method, path }) => `${method} ${path}`)).toEqual([cancelRequest]);
  });

  test('a failed poll may be repeated', async () => {
    const { videoTask } = await replying(type, [502, {}]);
    expect((await failureOf(videoTask.poll(handle, newCall()))).remedy).toBe('transient');
  });
});

test('Replicate runs a version through its general endpoint', async () => {
  const { videoTask, requests } = await replying('replicate', { id: 'abc' });
  const image = fileOf({ bytes: 'abc', mime: 'image/png' });
  await videoTask.submit({ model: 'maker/app:5f3a', prompt: 'Go', durationSeconds: 5, image }, newCall());
  expect(requests).toMatchObject([
    { path: '/predictions', body: { version: '5f3a', input: { duration: 5, image: 'data:image/png;base64,YWJj' } } },
  ]);
});

test.each([
  ['wan2.2-t2v-plus', { size: '720*1280' }],
  ['wan2.7-t2v', { ratio: '9:16' }],
])('DashScope gives %s its shape as %j', async (model, parameters) => {
  const { videoTask, requests } = await replying('dashscope', { output: { task_id: 'abc' } });
  await videoTask.submit({ model, prompt: 'Go', aspectRatio: '9:16' }, newCall());
  expect(requests).toMatchObject([{ headers: { 'x-dashscope-async': 'enable' }, body: { parameters } }]);
});

test('fal is polled at the connection, wherever its reply points', async () => {
  const elsewhere = await serve((_, response) => response.end());
  const submitted = { request_id: 'abc', response_url: `${elsewhere.origin}/maker/app/requests/abc` };
  const { videoTask, requests } = await replying('fal', submitted, { status: 'IN_QUEUE' });
  await videoTask.poll(await videoTask.submit({ model: 'maker/app/fast', prompt: 'Go' }, newCall()), newCall());
  expect([requests[1].path, elsewhere.requests]).toEqual(['/maker/app/requests/abc/status', []]);
});

test.each(['replicate', 'fal', 'google'])("%s: a model's name cannot choose another endpoint", async (type) => {
  const { videoTask, requests } = await replying(type, {});
  for (const model of ['../account', 'maker/app?page=2', 'maker/%2e%2e']) {
    expect((await failureOf(videoTask.submit({ model, prompt: 'Go' }, newCall()))).code).toBe('PROVIDER_REJECTED');
  }
  expect(requests).toEqual([]);
});
