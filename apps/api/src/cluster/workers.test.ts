import { flow, node } from '@weir/core/testing';
import { expect, test } from 'vitest';
import { startCluster } from './testing/cluster.ts';

const ask = ({ ref }) =>
  flow({ a: node('AI_GENERATE', { model: ref, prompt: 'Go.' }) }, { outputs: { text: 'a.text' } });
const approval = flow({ check: node('CONTROL_NOOP', { approval: 'Go on?' }) });
const ONE_AT_A_TIME = { WEIR_MAX_WORKING_RUNS: '1' };

test('cancels and answers reach a worker from any server, and waiting runs take none of its room', async (context) => {
  const { api, provider, addWorker, addServer } = await startCluster(context);
  const queued = await api.post('/runs', { workflow: approval });
  expect([queued.status, (await api.post(`/runs/${queued.id}/cancel`)).status]).toEqual(['QUEUED', 'CANCELED']);

  const [other] = await Promise.all([addServer(), addWorker(ONE_AT_A_TIME)]);
  const waiting = [await api.start(approval), await api.start(approval)];
  const model = provider.model({ hold: true });
  const busy = await api.start(ask(model));
  const call = await model.call();

  expect((await other.post(`/runs/${waiting[1]}/nodes/check/approval`, { approve: true })).status).toBe('COMPLETED');
  expect((await other.post(`/runs/${busy}/cancel`)).status).toBe('CANCELED');
  await expect.poll(() => call.aborted).toBe(true);
  expect((await other.run(flow({}))).status).toBe('COMPLETED');
});

test("a connection's limits hold over all workers", async (context) => {
  const { api, provider, addWorker } = await startCluster(context, {
    limits: { maxConcurrent: 2, requestsPerMinute: 12 },
  });
  await Promise.all([1, 2, 3].map(() => addWorker({ WEIR_MAX_WORKING_RUNS: '2' })));
  let mostAtOnce = 0;
  const inFlight = new Set();
  const model = provider.model(async (call) => {
    mostAtOnce = Math.max(mostAtOnce, inFlight.add(call).size);
    await new Promise((resolve) => setTimeout(resolve, 60));
    inFlight.delete(call);
    return {};
  });
  const runs = await Promise.all(Array.from({ length: 12 }, () => api.run(ask(model))));
  expect(runs.map(({ status }) => status)).toEqual(Array(12).fill('COMPLETED'));
  expect(mostAtOnce).toBeLessThanOrEqual(2);

  const overRate = await api.start(ask(model));
  await api.event(overRate, 'NODE_STARTED');
  await api.run(flow({}));
  expect((await api.post(`/runs/${overRate}/cancel`)).calls).toBe(0);
});

test('a worker drains on SIGTERM: it finishes the work on hand, and hands back what only waits', async (context) => {
  const { api, provider, addWorker } = await startCluster(context, { env: { WEIR_DRAIN_SECONDS: '50' } });
  const worker = await addWorker();
  const model = provider.model({ text: 'finished', hold: true });
  const [waiting, busy] = [await api.start(approval), await api.start(ask(model))];
  await api.event(waiting, 'NODE_WAITING');
  const call = await model.call();

  const exit = worker.stop('SIGTERM');
  await expect.poll(() => worker.output).toContain('Draining');
  call.release();
  expect([await exit, (await api.get(`/runs/${busy}`)).outputs]).toEqual([0, { text: 'finished' }]);
  await addWorker();
  expect((await api.post(`/runs/${waiting}/nodes/check/approval`, { approve: true })).status).toBe('COMPLETED');
});
