import { flow, node } from '@weir/core/testing';
import { Webhook } from 'standardwebhooks';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { sendJson, startLoopback } from '../providers/testing/loopback.ts';
import { useWeir } from '../testing/use-weir.ts';
import { Deliveries } from './deliveries.ts';
import { startTriggers } from './start-triggers.ts';
import { addTrigger, approval, eventually, greeting, refusalOf } from './testing/helpers.ts';
import { openTestWeir, passThrough } from './testing/open-test-weir.ts';

const HANG = 0;

/** Answers with these statuses in turn, and then with the last. */
async function startReceiver(statuses = [200], headers = {}) {
  const receiver = await startLoopback((_, response) => {
    const status = statuses[receiver.requests.length - 1] ?? statuses.at(-1);
    if (status !== HANG) sendJson(response, {}, status, headers);
  });
  onTestFinished(() => receiver.close());
  const got = (count) => eventually(() => expect(receiver.requests).toHaveLength(count));
  return { ...receiver, got };
}

describe('on a real server', () => {
  const setting = useWeir(() => ({ env: { WEIR_CALLBACK_PRIVATE_HOSTS: 'other.internal, 127.0.0.1' } }));
  const addCallback = (receiver, workflow = greeting) =>
    addTrigger(setting.weir, { type: 'callback', url: `${receiver.origin}/done?from=weir` }, workflow);
  const run = ({ workflowId }, options = {}) =>
    setting.weir.post('/runs', { workflowId, inputs: { who: 'Ada' }, wait: true, ...options });
  const history = async ({ id }) => (await setting.weir.get(`/triggers/${id}/deliveries`)).deliveries;
  const historyBecomes = (callback, expected) =>
    eventually(async () => expect(await history(callback)).toMatchObject(expected));

  it('sends a signed call for a real run of a published version, and for no other', async () => {
    const receiver = await startReceiver();
    const callback = await addCallback(receiver);
    await run(callback, { dryRun: true });
    await run(callback, { workflow: greeting });
    const { id } = await run(callback);
    await historyBecomes(callback, [{ runId: id, status: 'DELIVERED', attempts: [{ httpStatus: 200 }] }]);

    const [{ raw, headers, path }] = receiver.requests;
    expect([path, receiver.requests.length]).toEqual(['/done?from=weir', 1]);
    expect(new Webhook(callback.secret).verify(raw, headers)).toMatchObject({
      type: 'run.completed',
      data: { id, workflowId: callback.workflowId, outputs: { text: 'Hello Ada' } },
    });
    expect(raw).not.toContain('idempotencyKey');
  });

  it('reports failed and canceled runs, and leaves out outputs that are too large', async () => {
    const receiver = await startReceiver();
    await run(await addCallback(receiver, flow({ bad: node('TRANSFORM_SCRIPT', { code: 'throw 1' }) })), {
      inputs: {},
    });
    await receiver.got(1);
    const waiting = await run(await addCallback(receiver, approval), { inputs: {}, wait: false });
    await setting.weir.post(`/runs/${waiting.id}/cancel`);
    await receiver.got(2);
    await run(await addCallback(receiver), { inputs: { who: 'x'.repeat(1_100_000) } });
    await receiver.got(3);
    expect(receiver.requests.map(({ body }) => body)).toMatchObject([
      { type: 'run.failed', data: { error: { node: 'bad' } } },
      { type: 'run.canceled' },
      { type: 'run.completed', data: { outputsOmitted: true } },
    ]);
  });

  it('retries with the same id and body after kill -9', async () => {
    const receiver = await startReceiver([500, 204]);
    const callback = await addCallback(receiver);
    await run(callback);
    await eventually(async () => expect((await history(callback))[0].attempts).not.toEqual([]));
    await setting.weir.restart();
    await historyBecomes(callback, [{ status: 'DELIVERED', attempts: [{ httpStatus: 500 }, { httpStatus: 204 }] }]);
    expect(new Set(receiver.requests.map(({ headers, raw }) => headers['webhook-id'] + raw)).size).toBe(1);
  });

  it('follows no redirect, waits as long as it is asked to, and sends again on demand', async () => {
    const elsewhere = await startReceiver();
    const receiver = await startReceiver([307, 200], { location: elsewhere.origin, 'retry-after': '3600' });
    const callback = await addCallback(receiver);
    await run(callback);
    await historyBecomes(callback, [
      { status: 'PENDING', attempts: [{ error: expect.stringContaining('Redirects') }] },
    ]);
    const [delivery] = await history(callback);
    expect(delivery.dueAt - delivery.attempts[0].at).toBeGreaterThanOrEqual(3_600_000);

    const { secret } = await setting.weir.post(`/triggers/${callback.id}/secret`);
    await setting.weir.post(`/triggers/${callback.id}/deliveries/${delivery.id}/resend`);
    await historyBecomes(callback, [{ status: 'DELIVERED' }]);
    expect(new Webhook(secret).verify(receiver.requests[1].raw, receiver.requests[1].headers)).toBeDefined();
    expect(elsewhere.requests).toEqual([]);
  });

  it('lets no receiver that hangs hold up another, or the end of the server', async () => {
    const [slow, quick] = [await startReceiver([...Array(8).fill(HANG), 200]), await startReceiver()];
    const callback = await addCallback(slow);
    await Promise.all(Array.from({ length: 80 }, () => run(callback)));
    await slow.got(8);
    await run(await addCallback(quick));
    await quick.got(1);
    expect(await setting.weir.stop()).toBe(0);
    await setting.weir.boot();
    await slow.got(88);
  });

  it('goes to a private address only while the admin allows it', async () => {
    const { weir } = setting;
    const receiver = await startReceiver();
    const byName = { origin: receiver.origin.replace('127.0.0.1', 'localhost') };
    const refusal = (url) => refusalOf(weir, { type: 'callback', url });
    expect(await refusal(byName.origin)).toMatch(/^400 localhost:\d+ is a private .* WEIR_CALLBACK_PRIVATE_HOSTS/);
    expect(await refusal('not an address')).toMatch(/^400 .*https:\/\//);
    expect(await refusal(receiver.origin.replace('//', '//me:secret@'))).toMatch(/^400 .*password/);

    const restartAllowing = (hosts) => {
      weir.options.env = { WEIR_CALLBACK_PRIVATE_HOSTS: hosts };
      return weir.restart();
    };
    await restartAllowing(`127.0.0.1,${new URL(byName.origin).host}`);
    const callbacks = [await addCallback(receiver), await addCallback(byName)];
    await restartAllowing('');
    for (const callback of callbacks) {
      await run(callback);
      await eventually(async () => expect((await history(callback))[0].attempts[0].error).toContain('private address'));
    }
    expect(receiver.requests).toEqual([]);
  });
});

describe('with a clock that the test moves', () => {
  async function setUp(statuses, workflow = passThrough) {
    vi.stubEnv('WEIR_CALLBACK_PRIVATE_HOSTS', '127.0.0.1');
    const [weir, receiver] = [await openTestWeir(), await startReceiver(statuses)];
    const { id: workflowId } = await weir.workflows.create(workflow, 'test');
    const { id } = await weir.triggers.create(workflowId, { type: 'callback', url: receiver.origin }, 'test');
    const deliveries = new Deliveries(weir.store);
    return {
      ...{ weir, receiver, workflowId, id, deliveries },
      run: (wait = true) => weir.runs.start({ workflowId, wait }, 'test'),
      history: () => deliveries.list(id, 1000),
      sweep: async () => deliveries.sweep(await weir.triggers.get(id)),
      serve: () => onTestFinished(startTriggers(weir)),
      skip(ms) {
        vi.setSystemTime(Date.now() + ms);
        weir.triggers.emit('change');
      },
    };
  }
  const DAY_MS = 86_400_000;

  it('sends, once, for runs whose end no server saw, with three at work', async () => {
    const { receiver, run, history, serve } = await setUp();
    const runs = await Promise.all(Array.from({ length: 30 }, () => run()));
    for (let server = 0; server < 3; server++) serve();
    await eventually(async () =>
      expect((await history()).map(({ status }) => status)).toEqual(Array(30).fill('DELIVERED')),
    );
    expect(receiver.requests.map(({ body }) => body.data.id).sort()).toEqual(runs.map(({ id }) => id).sort());
  });

  it('finds more than one query holds', async () => {
    const { run, history, sweep } = await setUp();
    await Promise.all(Array.from({ length: 520 }, () => run()));
    await sweep();
    expect(await history()).toHaveLength(520);
  });

  it('does not lose a run that outlasts many sweeps', async () => {
    const { weir, run, history, sweep, skip } = await setUp([200], approval);
    const { id } = await run(false);
    for (let days = 0; days < 3; days++) await sweep().then(() => skip(DAY_MS));
    await weir.runs.cancel(id, 'test');
    await sweep();
    expect(await history()).toMatchObject([{ runId: id }]);
  });

  it('takes over an attempt whose process died, and gives up after ten', async () => {
    const { receiver, deliveries, run, history, sweep, serve, skip } = await setUp([503]);
    await run().then(sweep);
    const [{ id, dueAt }] = await history();
    await deliveries.advance(id, dueAt, { dueAt: Date.now() + 20_000 });
    serve();
    for (let failures = 1; failures <= 10; failures++) {
      skip(DAY_MS);
      await eventually(async () => expect((await history())[0].failures).toBeGreaterThanOrEqual(failures));
    }
    expect(await history()).toMatchObject([{ status: 'FAILED', dueAt: null }]);
    expect(receiver.requests).toHaveLength(10);

    skip(31 * DAY_MS);
    await eventually(async () => expect(await history()).toEqual([]));
    await sweep();
    expect(await history()).toEqual([]);
  });

  it('owes nothing for runs that ended while it was off, and rests while its workflow is deleted', async () => {
    const { weir, workflowId, id, deliveries, run, history, sweep, skip } = await setUp();
    await weir.triggers.update(id, { enabled: false });
    await run();
    skip(1000);
    await weir.triggers.update(id, { enabled: true });
    const reported = await run();
    await sweep();
    expect(await history()).toMatchObject([{ runId: reported.id }]);
    await weir.workflows.setDeleted(workflowId, true);
    expect(await deliveries.pending([], 10)).toEqual([]);
  });
});
