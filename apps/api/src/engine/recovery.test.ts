import { execFileSync, spawnSync } from 'node:child_process';
import { flow, node } from '@weir/core/testing';
import { describe, expect, test } from 'vitest';
import { useWeir } from '../testing/use-weir.ts';
import { MAX_CRASHES } from './engine.ts';

const ask = ({ ref }, options?) => node('AI_GENERATE', { model: ref, prompt: 'Go.' }, options);
const film = ({ ref }) =>
  flow({ film: node('AI_VIDEO', { model: ref, prompt: 'A river.' }) }, { outputs: { clip: 'film.video' } });
const approval = flow(
  { check: node('CONTROL_NOOP', { approval: 'Send it?' }) },
  { inputs: { text: 'text' }, wires: ['$inputs.text -> check.value'], outputs: { sent: 'check.value' } },
);

describe('a restart', () => {
  const t = useWeir();
  const jobStatuses = async (id) => (await t.weir.jobs(id)).map(({ status }) => status);

  test.each(['SIGKILL', 'SIGTERM'])(
    'after %s goes on, with budgets, tasks and approvals as they were',
    async (signal) => {
      const { weir, provider } = t;
      const model = provider.model({ text: '' }, { hold: true }, { text: '' }, { text: 'a third attempt' });
      const video = provider.videoModel({ task: 'processing' });
      const asking = await weir.start(flow({ a: ask(model, { retry: { contentAttempts: 2, transientAttempts: 1 } }) }));
      const filming = await weir.start(film(video));
      const waiting = await weir.start(approval, { inputs: { text: 'x'.repeat(100_000) } });
      await Promise.all([model.call(1), weir.event(filming, 'NODE_EXTERNAL_RUNNING')]);

      expect(await weir.stop(signal)).toBe(signal === 'SIGTERM' ? 0 : null);
      expect(video.calls[0].task.status).toBe('processing');
      video.calls[0].task.status = 'succeeded';
      await weir.boot();

      expect((await weir.ended(asking)).error.code).toBe('CONTENT_REJECTED');
      expect((await weir.jobs(asking)).map(({ error }) => error.code)).toEqual([
        'CONTENT_REJECTED',
        'INTERRUPTED',
        'CONTENT_REJECTED',
      ]);
      expect((await weir.ended(filming)).outputs.clip.mime).toMatch(/^video\//);
      expect([await jobStatuses(filming), video.calls.length]).toEqual([['COMPLETED'], 1]);
      expect((await weir.post(`/runs/${waiting}/nodes/check/approval`, { approve: true })).outputs.sent).toHaveLength(
        100_000,
      );
    },
  );

  test('leaves a submission that was in flight for a person to decide', async () => {
    const video = t.provider.videoModel({ hold: true });
    const id = await t.weir.start(film(video));
    await video.call();
    await t.weir.restart();
    expect([(await t.weir.ended(id)).error.code, video.calls.length]).toEqual(['SUBMISSION_UNKNOWN', 1]);
    await expect.poll(() => jobStatuses(id)).toEqual(['FAILED']);
  });

  test('keeps what a retry had reused', async () => {
    const [done, flaky] = [t.provider.model({}), t.provider.model({ status: 400 }, { hold: true }, {})];
    const failed = await t.weir.run(flow({ done: ask(done), flaky: ask(flaky) }));
    const { id } = await t.weir.post(`/runs/${failed.id}/retry`);
    await flaky.call(1);
    await t.weir.restart();
    expect([(await t.weir.ended(id)).status, done.calls.length]).toEqual(['COMPLETED', 1]);
  });

  test('blames no run where the server dies as soon as it is up', { timeout: 120_000 }, async () => {
    let hold = true;
    const model = t.provider.model(() => ({ hold }));
    const id = await t.weir.start(flow({ a: ask(model) }));
    for (let crash = 0; crash < 3; crash++) await model.call(crash).then(() => t.weir.restart());
    for (let crash = 3; crash < MAX_CRASHES; crash++) await t.weir.get(`/runs/${id}`).then(() => t.weir.restart());
    hold = false;
    await t.weir.restart();
    expect((await t.weir.ended(id)).status).toBe('COMPLETED');
  });

  test('gives up a run that is at work in every crash, and spares one that only waits', {
    timeout: 120_000,
  }, async () => {
    const model = t.provider.model({ hold: true });
    const waiting = await t.weir.start(approval, { inputs: { text: 'x' } });
    const id = await t.weir.start(flow({ a: ask(model) }));
    for (let crash = 0; crash < MAX_CRASHES; crash++) {
      await model.call(crash);
      await t.weir.restart();
    }
    expect([(await t.weir.ended(id)).error.code, model.calls.length]).toEqual(['CRASH_LOOP', MAX_CRASHES]);
    expect((await t.weir.get(`/runs/${waiting}`)).nodes.check.status).toBe('WAITING');
  });
});

describe('a server with room for one run and one in the queue', () => {
  const t = useWeir(() => ({ env: { WEIR_MAX_WORKING_RUNS: '1', WEIR_MAX_QUEUED_RUNS: '1' } }));

  test('queues, then refuses with 429, and does not count runs that only wait', async () => {
    const { weir, provider } = t;
    const model = provider.model({ hold: true }, {});
    const workflow = flow({ a: ask(model) });
    await weir.start(approval, { inputs: { text: 'x' } });
    await weir.start(workflow);
    const first = await model.call();
    const queued = await weir.post('/runs', { workflow });
    expect(queued.status).toBe('QUEUED');
    expect((await weir.request('POST', '/runs', { workflow })).status).toBe(429);
    first.release();
    expect((await weir.ended(queued.id)).status).toBe('COMPLETED');
  });

  test('reuses past a retry that was canceled in the queue', async () => {
    const { weir, provider } = t;
    const [done, busy] = [provider.model({}), provider.model({ hold: true })];
    const first = await weir.run(flow({ a: ask(done) }));
    const blocking = await weir.start(flow({ a: ask(busy) }));
    const call = await busy.call();
    const queued = await weir.post(`/runs/${first.id}/retry`);
    await weir.post(`/runs/${queued.id}/cancel`);
    call.release();
    await weir.ended(blocking);
    await expect
      .poll(() => weir.request('POST', `/runs/${queued.id}/retry`, { wait: true }))
      .toMatchObject({ status: 200 });
    expect(done.calls).toHaveLength(1);
  });

  test('never starts a run that was canceled in the queue', async () => {
    const [busy, never] = [t.provider.model({ hold: true }), t.provider.model({})];
    const first = await t.weir.start(flow({ a: ask(busy) }));
    const queued = await t.weir.start(flow({ a: ask(never) }));
    expect((await t.weir.post(`/runs/${queued}/cancel`)).nodes.a.status).toBe('CANCELED');
    await t.weir.post(`/runs/${first}/cancel`);
    await expect
      .poll(() => t.weir.request('POST', '/runs', { workflow: flow({}), wait: true }))
      .toMatchObject({ status: 200 });
    expect([(await t.weir.events(queued)).map(({ type }) => type), never.calls]).toEqual([
      ['NODE_CANCELED', 'CANCELED'],
      [],
    ]);
  });
});

// A limit on the size of a process's files fails its writes as a full disk does, and can be lifted while it runs.
describe.skipIf(spawnSync('prlimit', ['--version']).error && !process.env.CI)('a full disk', () => {
  const t = useWeir();
  const limitFiles = (bytes) => execFileSync('prlimit', [`--pid=${t.weir.child.pid}`, `--fsize=${bytes}:`]);

  test('refuses new work, shows nothing that is not written, and loses no paid reply', async () => {
    const { weir, provider } = t;
    const [first, second] = [provider.model({ text: 'paid for', hold: true }), provider.model({})];
    const workflow = flow(
      { a: ask(first), b: ask(second) },
      { wires: ['a.text -> b.after'], outputs: { a: 'a.text' } },
    );
    const id = await weir.start(workflow);
    const call = await first.call();

    limitFiles(1);
    call.release();
    await expect.poll(() => weir.output).toContain('cannot be written');
    const refusals = [
      await weir.request('POST', '/runs', { workflow }),
      await weir.request('POST', '/workflows', { workflow }),
    ];
    for (const refusal of refusals)
      expect([refusal.status, refusal.body.message]).toEqual([503, expect.stringContaining('disk is full')]);
    expect((await weir.upload('a.txt', 'some words')).message).toContain('disk is full');
    expect([(await weir.get(`/runs/${id}`)).nodes.a.status, second.calls]).toEqual(['RUNNING', []]);

    limitFiles('unlimited');
    expect((await weir.ended(id)).outputs).toEqual({ a: 'paid for' });
    expect([first.calls.length, second.calls.length]).toEqual([1, 1]);
  });
});
