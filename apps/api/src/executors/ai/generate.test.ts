import { flow, node } from '@weir/core/testing';
import { describe, expect, test } from 'vitest';
import { SCRIPTED_KEY } from '../../providers/testing/scripted-provider.ts';
import { useWeir } from '../../testing/use-weir.ts';

const t = useWeir(({ connections }) => ({
  config: { connections: { ...connections, narrow: { ...connections.chat, maxConcurrent: 1 } } },
}));
const schema = { type: 'object', required: ['n'], properties: { n: { type: 'number' } } };
const one = ({ ref }, config = {}, options = {}, kind = 'AI_GENERATE') =>
  flow(
    { a: node(kind, { model: ref, prompt: 'Go.', ...config }, { retry: { backoffMs: 1 }, ...options }) },
    { outputs: { text: 'a.text' } },
  );
const each = ({ ref }, config = {}) =>
  flow(
    { a: node('AI_GENERATE', { model: ref, prompt: '{{ x }}', ...config }, { each: 'x' }) },
    { inputs: { xs: 'list<number>' }, wires: ['$inputs.xs -> a.x'], outputs: { all: 'a.text' } },
  );
const numbers = (length) => ({ inputs: { xs: Array.from({ length }, (_, index) => index) } });

describe('a reply', () => {
  test.each([
    '```\n{"n":1}\n```',
    '```JSON\r\n{"n":1}\r\n```\n',
    '```json {"n":1}```',
    ' <think>```</think> ````json\n{"n":1}\n````',
  ])('%j is read at once', async (text) =>
    expect((await t.weir.run(one(t.provider.model({ text }), { schema }))).outputs.text).toBe('{"n":1}'),
  );

  test.each([
    [{ text: ' \n' }, 'empty'],
    [{ text: '<think>only this</think>' }, 'empty'],
    [{ text: '<think>{"n":1}' }, 'never closed'],
    [{ text: '{"n":1}', finish: 'length' }, 'token limit'],
    [{ text: '{"n":1}', finish: 'content_filter' }, 'content filter'],
    [{ text: 'Sure! {"n":1}' }, 'not valid JSON'],
    [{ text: '{"n":1e999}' }, 'too large'],
    [{ text: '{"m":1}' }, '\'n\'|"n"'],
  ])('%j is rejected, and the model is told why', async (bad, reason) => {
    const model = t.provider.model(bad, { text: '{"n":2}' });
    const run = await t.weir.run(one(model, { schema }));
    expect(run.outputs.text).toBe('{"n":2}');
    expect(model.calls[1].prompt).toMatch(new RegExp(reason));
    expect((await t.weir.jobs(run.id))[0]).toMatchObject({
      status: 'FAILED',
      reply: bad.text,
      error: { code: 'CONTENT_REJECTED' },
    });
  });

  test('that was rejected is still mended after an outage in between', async () => {
    const model = t.provider.model({ text: 'short' }, { status: 503 }, { text: 'long enough' });
    const checks = [{ when: 'output.length > 5', message: 'Say more.' }];
    expect((await t.weir.run(one(model, { checks }))).tokens).toBe(34);
    expect(model.calls[2].body.messages.map(({ content }) => content)).toEqual([
      'Go.',
      'short',
      expect.stringContaining('Say more.'),
    ]);
  });

  test('streams with no thought and no key, however the pieces cut them', async () => {
    const chunks = [
      ' <thi',
      'nk>hm</th',
      'ink>\n',
      'Key ',
      SCRIPTED_KEY.slice(0, 9),
      SCRIPTED_KEY.slice(9),
      ' <think>',
    ];
    const run = await t.weir.run(one(t.provider.model({ chunks, gapMs: 20 }), {}, {}, 'AI_STREAM'));
    const events = await t.weir.events(run.id);
    expect([events.map(({ delta }) => delta ?? '').join(''), run.outputs.text]).toEqual(
      Array(2).fill('Key [redacted] <think>'),
    );
  });
});

describe('near-duplicates', () => {
  test('that finish together cannot both pass', async () => {
    const fresh = ['黄河为什么含沙量大？', '堰和坝有什么区别？', '三角洲是怎样形成的？'];
    const first = ({ prompt }) => ({
      hold: true,
      text: JSON.stringify({ n: Number(prompt), q: `中国最长的河流是哪一条${'？'.repeat(prompt)}` }),
    });
    const model = t.provider.model((call) =>
      call.prompt.includes('too like') ? { text: JSON.stringify({ n: 0, q: fresh.pop() }) } : first(call),
    );
    const id = await t.weir.start(each(model, { schema, distinct: { field: 'q' } }), numbers(4));
    await model.call(3);
    for (const call of model.calls) call.release();
    const { outputs } = await t.weir.ended(id);
    expect([outputs.all.filter((text) => text.includes('最长')).length, fresh]).toEqual([1, []]);
  });

  test('of a reused item are rejected in a retry', async () => {
    const model = t.provider.model({ text: 'The same sentence.' });
    const failed = await t.weir.run(each(model, { distinct: {} }), numbers(2));
    const retry = await t.weir.post(`/runs/${failed.id}/retry`, { wait: true });
    expect([failed.error.code, retry.error.code, retry.calls]).toEqual(['CONTENT_REJECTED', 'CONTENT_REJECTED', 3]);
  });
});

describe('a provider that fails', () => {
  test('hands over to the fallback model', async () => {
    const [down, spare] = [t.provider.model({ status: 500 }), t.provider.model({ text: 'spare' })];
    const run = await t.weir.run(one(down, { fallbackModel: spare.ref }));
    expect([run.outputs.text, down.calls.length]).toEqual(['spare', 5]);
  });

  test('by being slow is cut off, each time', async () => {
    const run = await t.weir.run(
      one(t.provider.model({ hold: true }), {}, { timeoutMs: 50, retry: { transientAttempts: 2, backoffMs: 0 } }),
    );
    expect([run.error.code, (await t.weir.jobs(run.id)).map(({ status }) => status)]).toEqual([
      'TIMEOUT',
      ['TIMEOUT', 'TIMEOUT'],
    ]);
  });
});

describe('a budget', () => {
  test.each([
    [{ calls: 3 }, 'chat', 3],
    [{ tokens: 30 }, 'narrow', 2],
  ])('of %j starts no further call', async (budget, connection, calls) => {
    const model = t.provider.model({});
    const run = await t.weir.run({ ...each({ ref: `${connection}/${model.id}` }), budget }, numbers(20));
    expect([run.error.code, model.calls.length]).toEqual(['BUDGET_EXCEEDED', calls]);
  });
});

test('a cancel drops the items that wait for a slot, and closes the call in flight', async () => {
  const model = t.provider.model({ hold: true });
  const id = await t.weir.start(each({ ref: `narrow/${model.id}` }), numbers(500));
  const call = await model.call();
  await t.weir.post(`/runs/${id}/cancel`);
  expect((await t.weir.jobs(id)).map(({ status }) => status)).toEqual(['CANCELED']);
  await expect.poll(() => call.aborted).toBe(true);
  expect((await t.weir.run(one({ ref: 'narrow/scripted' }))).status).toBe('COMPLETED');
  expect(model.calls).toHaveLength(1);
});
