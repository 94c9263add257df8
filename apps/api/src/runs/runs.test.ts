import { flow, node } from '@weir/core/testing';
import { describe, expect, test } from 'vitest';
import { useWeir } from '../testing/use-weir.ts';

const t = useWeir();
const ask = ({ ref }, prompt = 'Go.') => node('AI_GENERATE', { model: ref, prompt });
const echo = (type) => flow({}, { inputs: { x: type }, outputs: { x: '$inputs.x' } });

describe('starting a run', () => {
  test.each([
    ['a missing input', 'text', {}, 'BAD_INPUT', '"x" (text) is required'],
    ['an unknown input', 'text', { x: '', y: 1 }, 'BAD_INPUT', '"y" does not exist'],
    ['a wrong type', 'list<number>', { x: [1, '2'] }, 'BAD_INPUT', 'the text "2" at [1]'],
    ['an unknown file', 'file', { x: { id: 'gone' } }, 'BAD_INPUT', '"gone"'],
    ['a value over 16 MB', 'text', { x: '水'.repeat(6_000_000) }, 'TOO_LARGE', '16 MB'],
    ['deep JSON', 'json', { x: JSON.parse('['.repeat(201) + ']'.repeat(201)) }, 'TOO_LARGE', '200 levels'],
  ])('refuses %s', async (_, type, inputs, code, words) => {
    const { status, body } = await t.weir.request('POST', '/runs', { workflow: echo(type), inputs });
    expect([status, body.problems]).toEqual([
      400,
      [expect.objectContaining({ code, message: expect.stringContaining(words) })],
    ]);
  });

  test('holds a file to its bytes, not to its name', async () => {
    const { id } = await t.weir.upload('cat.png', '<html>', 'image/png');
    const { body } = await t.weir.request('POST', '/runs', { workflow: echo('image'), inputs: { x: { id } } });
    expect(body.message).toContain('must be image, but it is a file of type application/octet-stream');
  });

  test('refuses every model that cannot be called, unless the run is dry', async () => {
    const workflow = flow({
      none: node('AI_GENERATE', { prompt: 'Go.' }),
      gone: ask({ ref: 'gone/m' }),
      wrong: ask({ ref: 'clips/m' }),
      noJobs: { ...ask({ ref: 'chat/m' }), execution: 'external-async' },
    });
    const { body } = await t.weir.request('POST', '/runs', { workflow });
    expect(body.problems.map(({ code, node }) => `${code} ${node}`)).toEqual(
      ['none', 'gone', 'wrong', 'noJobs'].map((id) => `MODEL_UNAVAILABLE ${id}`),
    );
    expect((await t.weir.run(workflow, { dryRun: true })).status).toBe('COMPLETED');
  });

  test.each([null, false, 0, '', 'a\0b\ud800', JSON.parse('{"__proto__":{"a":1},"constructor":2}')])(
    'gives %j back as it was, live and from the log',
    async (x) => {
      const workflow = flow(
        { constructor: node('CONTROL_NOOP') },
        {
          inputs: { x: 'json' },
          wires: ['$inputs.x -> constructor.value'],
          outputs: { toString: 'constructor.value' },
        },
      );
      const run = await t.weir.run(workflow, { inputs: { x } });
      expect(JSON.stringify(run.outputs)).toBe(JSON.stringify({ toString: x }));
      expect(JSON.stringify(await t.weir.get(`/runs/${run.id}`))).toBe(JSON.stringify(run));
    },
  );

  test('an idempotency key ignores the order of keys, and whether the caller waits', async () => {
    const send = (x, wait) =>
      t.weir.request('POST', '/runs', { workflow: echo('json'), inputs: { x }, idempotencyKey: 'k', wait });
    const replies = await Promise.all([
      send({ a: 1, b: 2 }, false),
      send({ b: 2, a: 1 }, true),
      send({ a: 1, b: 2 }, true),
    ]);
    expect(new Set(replies.map(({ body }) => body.id)).size).toBe(1);
    expect(replies.slice(1).map(({ body }) => body.status)).toEqual(['COMPLETED', 'COMPLETED']);
    expect((await send({ a: 2 }, false)).status).toBe(409);
  });

  test('by id takes a published version, whatever the draft has become', async () => {
    const saying = (template) => flow({ a: node('TRANSFORM_TEMPLATE', { template }) }, { outputs: { said: 'a.text' } });
    const { id } = await t.weir.post('/workflows', { workflow: saying('one') });
    const said = async (version?) => (await t.weir.post('/runs', { workflowId: id, version, wait: true })).outputs.said;
    await t.weir.call('PUT', `/workflows/${id}/draft`, { workflow: saying('two'), revision: 1 });
    expect(
      (await t.weir.request('PUT', `/workflows/${id}/draft`, { workflow: saying('stale'), revision: 1 })).status,
    ).toBe(409);
    expect(await said()).toBe('one');
    await t.weir.post(`/workflows/${id}/versions`);
    expect([await said(), await said(1)]).toEqual(['two', 'one']);
    expect((await t.weir.request('POST', '/runs', { workflowId: id, version: 3 })).status).toBe(404);
  });
});

test('a large value is logged once, and a reply does not repeat it without end', async () => {
  const ids = ['a', 'b', 'c', 'd'];
  const workflow = flow(
    {
      make: node('TRANSFORM_SCRIPT', { code: 'return "x".repeat(3e6);' }),
      ...Object.fromEntries(ids.map((id) => [id, node('CONTROL_NOOP')])),
    },
    { wires: ids.map((id) => `make.value -> ${id}.value`), outputs: { out: 'd.value' } },
  );
  const run = await t.weir.get(`/runs/${(await t.weir.run(workflow)).id}`);
  expect([run.outputs.out.length, run.nodes.d.omitted]).toEqual([3e6, ['value']]);
  expect((await t.weir.get(`/runs/${run.id}/nodes/d`)).outputs.value).toHaveLength(3e6);
  const events = await t.weir.events(run.id);
  expect(JSON.stringify(events).length).toBeLessThan(2000);
  const { sha256 } = events.find(({ stored }) => stored).stored.value;
  expect((await t.weir.get(`/runs/${run.id}/values/${sha256}`)).value).toHaveLength(3e6);
});

test('followers that join at any moment all get the same log, and one past the end gets none', async () => {
  const model = t.provider.model({ chunks: Array(40).fill('word '), gapMs: 5 });
  const id = await t.weir.start(flow({ talk: node('AI_STREAM', { model: model.ref, prompt: 'Go.' }) }));
  const late = [];
  const all = [];
  for await (const event of t.weir.follow(id)) late.push(t.weir.events(id, all.push(event) - 1));
  for (const [skipped, events] of (await Promise.all(late)).entries()) expect(events).toEqual(all.slice(skipped));
  expect(await t.weir.events(id, all.length)).toEqual([]);
});

describe('approvals', () => {
  const workflow = (options?) =>
    flow({ check: node('CONTROL_NOOP', { approval: 'Go on?' }, options) }, { outputs: { passed: 'check.value' } });
  const answer = (id, approve) => t.weir.request('POST', `/runs/${id}/nodes/check/approval`, { approve });

  test('a no skips the node, says who said it, and cannot be turned into a yes', async () => {
    const id = await t.weir.start(workflow());
    await t.weir.event(id, 'NODE_WAITING');
    expect((await t.weir.get(`/runs/${id}`)).nodes.check).toEqual({ status: 'WAITING', question: 'Go on?' });
    expect((await answer(id, false)).body.status).toBe('SKIPPED');
    expect([(await answer(id, false)).status, (await answer(id, true)).status]).toEqual([200, 409]);
    expect(await t.weir.event(id, 'NODE_SKIPPED')).toMatchObject({ reason: 'DENIED', by: 'WEIR_API_KEY' });
  });

  test('a time limit fails it, and a dry run says yes', async () => {
    expect((await t.weir.run(workflow({ timeoutMs: 20 }))).error.code).toBe('TIMEOUT');
    expect((await t.weir.run(workflow(), { dryRun: true })).status).toBe('COMPLETED');
  });
});

describe('retrying', () => {
  const pipeline = (model, prompt) =>
    flow(
      {
        first: ask(model, 'First.'),
        second: ask(model, `${prompt} {{ x }}`),
        third: ask(model, '{{ x }}'),
        aside: ask(model, 'Aside.'),
      },
      { wires: ['first.text -> second.x', 'second.text -> third.x'] },
    );
  const reused = ({ nodes }) =>
    Object.keys(nodes)
      .filter((id) => nodes[id].reused)
      .sort();

  test('with one prompt edited pays only for what depends on it', async () => {
    const model = t.provider.model({});
    const { id } = await t.weir.run(pipeline(model, 'Old'));
    const retry = await t.weir.post(`/runs/${id}/retry`, { workflow: pipeline(model, 'New'), wait: true });
    expect([reused(retry), retry.calls, model.calls.length]).toEqual([['aside', 'first'], 2, 6]);
  });

  test('after a run up to one node goes on from there', async () => {
    const model = t.provider.model({});
    const workflow = pipeline(model, 'Old');
    const part = await t.weir.run(workflow, { upTo: 'second' });
    expect([Object.keys(part.nodes), part.outputs.text]).toEqual([
      ['first', 'second'],
      'Reply to: Old Reply to: First.',
    ]);
    expect(reused(await t.weir.post(`/runs/${part.id}/retry`, { workflow, wait: true }))).toEqual(['first', 'second']);
  });

  test('is refused for a live run or an unknown unit, and stays dry for a dry one', async () => {
    const model = t.provider.model({ hold: true });
    const live = await t.weir.start(flow({ a: ask(model) }));
    expect((await t.weir.request('POST', `/runs/${live}/retry`, {})).status).toBe(409);
    const { id } = await t.weir.run(flow({ a: ask(model) }), { dryRun: true });
    expect((await t.weir.request('POST', `/runs/${id}/retry`, { from: ['a[1]'] })).status).toBe(400);
    expect(await t.weir.post(`/runs/${id}/retry`, { from: ['a'], wait: true })).toMatchObject({
      dryRun: true,
      calls: 0,
    });
  });
});
