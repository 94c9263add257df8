import { expect, test } from 'vitest';
import { ask, connect, failureOf, fileOf, KEY, newCall, serve } from '../testing/helpers.ts';
import { sendJson } from '../testing/loopback.ts';

async function compatible(handle, type = 'openai-compatible') {
  const server = await serve(handle);
  return { ...server, ...(await connect({ type, baseUrl: `${server.origin}/v1/`, apiKey: KEY })) };
}

const answer = (content, finish_reason = 'stop') => ({ choices: [{ message: { content }, finish_reason }] });
const event = (data) => `data: ${JSON.stringify(data)}\n\n`;
const delta = (content, finish_reason?) => event({ choices: [{ delta: { content }, finish_reason }] });
const streamed = ask('Hi', { onDelta: () => {} });

test('a server that refuses structured output still gets the schema, and is not asked that way again', async () => {
  const { text, requests } = await compatible(({ body }, response) =>
    body.response_format
      ? sendJson(response, { error: { message: 'This response_format type is unavailable now' } }, 400)
      : sendJson(response, answer('7')),
  );
  const request = ask('Pick', { schema: { type: 'integer', maximum: 9 } });
  for (const _ of [1, 2]) expect((await text.generate(request, newCall())).text).toBe('7');
  expect(requests.map(({ body }) => body.response_format?.type)).toEqual(['json_schema', undefined, undefined]);
  expect(requests[2].body.messages[0].content).toContain('"maximum":9');
});

test('any other bad request is made once', async () => {
  const { text, requests } = await compatible((_, response) => sendJson(response, { error: 'Too warm' }, 400));
  await failureOf(text.generate(ask('Pick', { schema: { type: 'integer' } }), newCall()));
  expect(requests).toHaveLength(1);
});

test('characters that arrive a byte at a time stay whole', async () => {
  const { text } = await compatible(async (_, response) => {
    for (const byte of Buffer.from(delta('你好🙂') + delta('', 'eos'))) {
      await new Promise((sent) => response.write(Buffer.of(byte), sent));
    }
    response.end();
  });
  expect(await text.generate(streamed, newCall())).toMatchObject({ text: '你好🙂', finish: 'stop' });
});

test('an abort in mid-stream closes the socket, and keeps what had come', async () => {
  const { text, requests } = await compatible((_, response) => response.write(delta('So far')));
  const call = newCall();
  await expect(text.generate(ask('Hi', { onDelta: () => call.abort() }), call)).rejects.toThrow('aborted');
  expect(call.exchanges[0].response.body).toContain('So far');
  await expect.poll(() => requests[0].aborted).toBe(true);
});

test.each([
  [event({ error: { message: `Overloaded for ${KEY}` } }), 'transient', 'Overloaded for [redacted]'],
  [event({ error: { message: 'Exceeds the context size', code: 400 } }), 'fatal', 'too long for the model'],
  [delta('', 'abort'), 'transient', 'reason "abort"'],
  ['data: {"choices": [\n\n', 'transient', 'cannot read'],
])('a stream that goes on with %j fails', async (ending, remedy, words) => {
  const { text } = await compatible((_, response) => response.end(delta('Half') + ending));
  const failure = await failureOf(text.generate(streamed, newCall()));
  expect(failure).toMatchObject({ remedy, message: expect.stringContaining(words) });
});

test.each([
  ['text/html', '<!doctype html><title>Open WebUI</title><script>lots()</script>', 'a web page titled "Open WebUI"'],
  ['application/json', '{"error":{"message":"No such model","code":404}}', 'does not know that model'],
  ['application/json', '{"choices":[{"message":{"cont', 'cannot read'],
  ['application/json', '{"choices":[]}', 'cannot read'],
])('a 200 of %s with %s is no result', async (type, body, words) => {
  const { text, embed } = await compatible((_, response) => response.setHeader('content-type', type).end(body));
  expect((await failureOf(text.generate(ask('Hi'), newCall()))).message).toContain(words);
  expect((await failureOf(embed.embed({ model: 'm', texts: ['a'] }, newCall()))).message).toContain(words);
});

test('a whole reply needs no finish reason, and a filtered one says so', async () => {
  const { text } = await compatible(({ body }, response) => sendJson(response, answer('Hi', JSON.parse(body.model))));
  expect((await text.generate(ask('Hi', { model: 'null' }), newCall())).finish).toBe('stop');
  expect((await text.generate(ask('Hi', { model: '"content_filter"' }), newCall())).finish).toBe('filtered');
});

test('a text attachment goes as text, and one that the format cannot carry is refused unsent', async () => {
  const { text, requests } = await compatible((_, response) => sendJson(response, answer('Fine')));
  const attaching = (mime) =>
    text.generate(ask('Read', { attachment: fileOf({ bytes: '\uFEFF[1]', mime }) }), newCall());
  await attaching('application/json');
  expect(await failureOf(attaching('application/zip'))).toMatchObject({
    remedy: 'fatal',
    message: expect.stringContaining('zip'),
  });
  expect(requests).toMatchObject([{ body: { messages: [{ content: [{ text: '[1]' }, { text: 'Read' }] }] } }]);
});

test('vectors follow their index, and a missing one is noticed', async () => {
  const data = [1, 0].map((index) => ({ index, embedding: [index] }));
  const { embed } = await compatible((_, response) => sendJson(response, { data }));
  expect((await embed.embed({ model: 'm', texts: ['a', 'b'] }, newCall())).vectors).toEqual([[0], [1]]);
  expect((await failureOf(embed.embed({ model: 'm', texts: ['a', 'b', 'c'] }, newCall()))).remedy).toBe('content');
});

test('an image given as a URL is fetched, and a starting picture goes to the edit endpoint', async () => {
  const { image, requests } = await compatible(({ method }, response) =>
    method === 'GET' ? response.end('pixels') : sendJson(response, { data: [{ url: '/files/1.png' }] }),
  );
  const start = fileOf({ bytes: 'start', mime: 'image/png' });
  expect(`${(await image.draw({ model: 'm', prompt: 'A cat', image: start }, newCall())).bytes}`).toBe('pixels');
  expect(requests.map(({ path }) => path)).toEqual(['/v1/images/edits', '/files/1.png']);
});

test('a connection with no key sends none', async () => {
  const server = await serve((_, response) => sendJson(response, answer('Hi')));
  await (await connect({ type: 'openai-compatible', baseUrl: server.origin })).text.generate(ask('Hi'), newCall());
  expect(server.requests[0].headers).not.toHaveProperty('authorization');
});

test('OpenAI is told not to store a response, and gets no audio over its limit', async () => {
  const { text, transcript, requests } = await compatible((_, response) => sendJson(response, {}, 500), 'openai');
  await failureOf(text.generate(ask('Hi'), newCall()));
  const audio = { ...fileOf({ bytes: '', mime: 'audio/wav' }), size: 30e6 };
  expect((await failureOf(transcript.transcribe({ model: 'm', audio }, newCall()))).message).toContain('25 MB');
  expect(requests).toMatchObject([{ path: '/v1/responses', body: { store: false } }]);
});

test("OpenAI's Responses API tells of a cut in its own way", async () => {
  const cut = { status: 'incomplete', incomplete_details: { reason: 'max_output_tokens' }, output: [] };
  const { text } = await compatible((_, response) => sendJson(response, cut), 'openai');
  expect((await text.generate(ask('Hi'), newCall())).finish).toBe('length');
});
