/** What every adapter must do, whichever service is behind it. */
import { buffer } from 'node:stream/consumers';
import { afterAll, describe, expect, test } from 'vitest';
import { CATALOG } from '../catalog.ts';
import { testConnection } from '../check-connection.ts';
import { connectionSchema } from '../connection.ts';
import { ask, closedOrigin, connect, failureOf, fileOf, KEY, newCall, serve } from '../testing/helpers.ts';
import { sendJson } from '../testing/loopback.ts';
import { ANSWER, BASE_PATHS, MEDIA, startMockServices, TRANSCRIPT } from '../testing/mock-services.ts';

const services = await startMockServices();
afterAll(services.close);

const model = 'some-model';
const taskModel = (type, media) => (['replicate', 'fal'].includes(type) ? `maker/${media}` : model);

/** One call of each member of a provider. */
const CALLS = {
  text: ({ text }, call) => text.generate(ask('Describe it'), call),
  embed: ({ embed }, call) => embed.embed({ model, texts: ['one', 'two'] }, call),
  image: ({ image }, call) => image.draw({ model, prompt: 'A cat', size: '1024x1024' }, call),
  speech: ({ speech }, call) => speech.speak({ model, text: 'Good morning', voice: 'a1b2c3d4e5f6g7h8i9j0' }, call),
  transcript: ({ transcript }, call) => transcript.transcribe({ model, audio: fileOf(MEDIA.audio) }, call),
  voices: ({ voices }, call) => voices.clone({ model, name: 'Me', sample: fileOf(MEDIA.audio) }, call),
  imageTask: ({ imageTask }, call, type) =>
    imageTask.submit({ model: taskModel(type, 'image'), prompt: 'A dog' }, call),
  videoTask: ({ videoTask }, call, type) =>
    videoTask.submit({ model: taskModel(type, 'video'), prompt: 'A river' }, call),
};

describe.each(Object.keys(CATALOG))('%s', (type) => {
  const connectionAt = (origin) => ({ type, baseUrl: origin + BASE_PATHS[type], apiKey: KEY });
  const open = (origin = services.origin) => connect(connectionAt(origin));
  const members = Object.entries(CATALOG[type].capabilities).map(([name, mode]) =>
    mode === 'task' ? `${name}Task` : name,
  );
  const run = async (member, origin?, call = newCall()) => CALLS[member](await open(origin), call, type);
  const testOf = (member, name, body) => members.includes(member) && test(name, body);

  test('has exactly the capabilities that the catalog states', async () => {
    const { listModels, checkKey, ...capabilities } = await open();
    expect(Object.keys(capabilities).sort()).toEqual(members.toSorted());
  });

  test('the connection test passes, and names a wrong key', async () => {
    const testAt = (origin) => testConnection(connectionSchema.parse(connectionAt(origin)));
    expect(await testAt(services.origin)).toMatchObject({ ok: true });
    const strict = await serve((_, response) => sendJson(response, { detail: 'Who are you?' }, 401));
    expect(await testAt(strict.origin)).toMatchObject({ ok: false, message: expect.stringContaining('API key') });
  });

  testOf('text', 'answers', async () => {
    expect(await run('text')).toMatchObject({
      text: ANSWER,
      finish: 'stop',
      usage: { inputTokens: expect.any(Number) },
    });
  });

  testOf('text', 'streams deltas that add up to the answer', async () => {
    const deltas = [];
    const result = await (await open()).text.generate(
      ask('Describe it', { onDelta: (d) => deltas.push(d) }),
      newCall(),
    );
    expect(deltas.length).toBeGreaterThan(1);
    expect([deltas.join(''), result.text, result.finish]).toEqual([ANSWER, ANSWER, 'stop']);
  });

  testOf('text', 'says when the token limit cut the answer', async () => {
    const { text } = await open();
    for (const onDelta of [undefined, () => {}]) {
      // A seed sends OpenAI to Chat Completions: aimock's Responses API gives no reason for a cut.
      expect((await text.generate(ask('Ramble', { onDelta, seed: 1 }), newCall())).finish).toBe('length');
    }
  });

  testOf('text', 'sends the schema, the attachment, the settings and the earlier turns', async () => {
    const messages = [
      { role: 'user', text: 'Count the cats' },
      { role: 'assistant', text: 'Many-ish' },
      { role: 'user', text: 'Count again, in JSON' },
    ];
    const schema = { type: 'object', properties: { count: { type: 'integer', maximum: 987 } } };
    const request = { model, messages, schema, system: 'Be exact', maxTokens: 654, attachment: fileOf(MEDIA.image) };
    expect((await (await open()).text.generate(request, newCall())).text).toBe('{"count":3}');
    for (const part of ['Many-ish', 'Be exact', '987', '654', MEDIA.image.bytes.toString('base64')]) {
      expect(services.requests.at(-1).raw).toContain(part);
    }
  });

  testOf('text', 'half a stream is an outage, and is kept as evidence', async () => {
    const whole = newCall();
    await (await open()).text.generate(ask('Describe it', { onDelta: () => {} }), whole);
    const events = whole.exchanges[0].response.body;
    const half = events.slice(0, events.indexOf('\n\n', events.indexOf('A light')) + 2);
    for (const end of [(response) => response.end(), (response) => response.socket.end()]) {
      const server = await serve((_, response) => response.write(half, () => end(response)));
      const call = newCall();
      const { text } = await open(server.origin);
      const failure = await failureOf(text.generate(ask('Describe it', { onDelta: () => {} }), call));
      expect(failure).toMatchObject({ remedy: 'transient', message: expect.stringMatching(/stopped before|broke/) });
      expect(call.exchanges[0].response.body).toBe(half);
    }
  });

  testOf('embed', 'embeds each text', async () => {
    expect((await run('embed')).vectors).toEqual([expect.any(Array), expect.any(Array)]);
  });

  testOf('image', 'draws', async () => expect((await run('image')).bytes).toEqual(MEDIA.image.bytes));

  testOf('speech', 'speaks, and keeps no sound in the evidence', async () => {
    const call = newCall();
    expect(await run('speech', undefined, call)).toEqual({ bytes: MEDIA.audio.bytes, usage: { characters: 12 } });
    expect(call.exchanges.at(-1).response.body).toMatch(/^\[\d+ bytes/);
  });

  testOf('transcript', 'transcribes a file sent with its length and a name that tells its format', async () => {
    expect((await run('transcript')).text).toBe(TRANSCRIPT);
    const { body, headers } = services.requests.at(-1);
    expect([body.file.name, body.file.size]).toEqual(['upload.wav', MEDIA.audio.bytes.length]);
    expect(headers).toHaveProperty('content-length');
  });

  testOf('voices', 'clones and designs a voice', async () => {
    const designed = await (await open()).voices.design(
      { model, name: 'Me', description: 'A calm and low voice, unhurried' },
      newCall(),
    );
    for (const voice of [designed, await run('voices')])
      expect(voice).toMatchObject({ voiceId: expect.stringMatching(/./), model });
  });

  for (const media of ['image', 'video']) {
    const member = `${media}Task`;

    testOf(member, `picks its ${media} task up again by the stored handle`, async () => {
      const stored = JSON.stringify(await run(member));
      expect(stored).not.toContain(KEY);
      const tasks = (await open())[member];
      const poll = () => tasks.poll(JSON.parse(stored), newCall());
      await expect.poll(async () => (await poll()).status).toBe('succeeded');
      expect(await buffer(await (await poll()).open(newCall()))).toEqual(MEDIA[media].bytes);
    });

    testOf(member, `never repeats a ${media} submit whose fate is unknown`, async () => {
      const endings = [
        (response) => response.destroy(),
        (response) => response.end('<html>'),
        ...[408, 500, 502, 504].map((status) => (response) => sendJson(response, {}, status)),
      ];
      for (const end of endings) {
        const server = await serve((_, response) => end(response));
        expect(await failureOf(run(member, server.origin))).toMatchObject({
          code: 'SUBMISSION_UNKNOWN',
          remedy: 'fatal',
        });
        expect(server.requests).toHaveLength(1);
      }
    });
  }

  describe.each(members)('a %s call', (member) => {
    test('sends the key, which shows nowhere even when it is echoed', async () => {
      const server = await serve(({ headers }, response) =>
        sendJson(response, { error: { message: `Bad key ${KEY}` }, headers }, 401, { 'x-echo': KEY }),
      );
      const call = newCall();
      const failure = await failureOf(run(member, server.origin, call));
      expect(failure).toMatchObject({
        code: 'PROVIDER_REJECTED',
        remedy: 'fatal',
        message: expect.stringContaining('the key'),
      });
      expect(Object.values(server.requests[0].headers).filter((value) => value.includes(KEY))).toHaveLength(1);
      expect(JSON.stringify([failure, failure.message, call.exchanges])).not.toContain(KEY);
      expect(call.exchanges).toMatchObject([{ request: { method: 'POST' }, response: { status: 401 } }]);
    });

    test('is made once, and may be repeated after a 429, a 503 or no connection', async () => {
      for (const status of [429, 503]) {
        const server = await serve((_, response) => sendJson(response, {}, status, { 'retry-after': '7' }));
        const failure = await failureOf(run(member, server.origin));
        expect(failure).toMatchObject({ code: 'PROVIDER_UNAVAILABLE', remedy: 'transient', retryAfterMs: 7000 });
        expect(server.requests).toHaveLength(1);
      }
      const failure = await failureOf(run(member, await closedOrigin()));
      expect(failure).toMatchObject({ remedy: 'transient', message: expect.stringContaining('Cannot connect') });
    });

    test('closes its socket on abort', async () => {
      const call = newCall();
      const reason = new Error('Canceled');
      const server = await serve(() => call.abort(reason));
      await expect(run(member, server.origin, call)).rejects.toBe(reason);
      await expect.poll(() => server.requests[0].aborted).toBe(true);
    });
  });
});
