import { flow, node } from '@weir/core/testing';
import { test } from 'vitest';
import { startCluster } from './testing/cluster.ts';
import { startPostgres } from './testing/postgres.ts';

const ask = ({ ref }, prompt = 'Go.') => node('AI_GENERATE', { model: ref, prompt });
const twoSteps = (first, second) =>
  flow({ a: ask(first), b: ask(second) }, { wires: ['a.text -> b.after'], outputs: { b: 'b.text' } });

// Most of each test is waiting for a lock to run out, so they wait together.

test.concurrent('a killed worker is replaced, and no completed node is repeated', async (context) => {
  const { api, provider, addWorker } = await startCluster(context);
  const [done, cut] = [provider.model({}), provider.model({ hold: true }, { text: 'second try' })];
  const doomed = await addWorker();
  const id = await api.start(twoSteps(done, cut));
  await cut.call();
  await addWorker();
  await doomed.stop('SIGKILL');
  context.expect([(await api.ended(id)).outputs, done.calls.length]).toEqual([{ b: 'second try' }, 1]);
});

test.concurrent('a frozen worker that wakes after losing its run writes nothing and calls nobody', async (context) => {
  const { expect } = context;
  const { api, provider, addWorker } = await startCluster(context, { limits: { maxConcurrent: 1 } });
  const [first, second] = [
    provider.model({ text: 'stale', hold: true }, { text: 'fresh' }),
    provider.model({ hold: true }),
  ];
  const frozen = await addWorker();
  const id = await api.start(twoSteps(first, second));
  const stale = await first.call();
  frozen.child.kill('SIGSTOP');
  stale.release();
  await addWorker();
  const last = await second.call();

  frozen.child.kill('SIGCONT');
  await expect.poll(() => frozen.output).toContain('has passed to another process');
  last.release();
  const run = await api.ended(id);
  expect([run.status, run.nodes.a.outputs.text, second.calls.length]).toEqual(['COMPLETED', 'fresh', 1]);
  expect((await api.jobs(id)).map(({ status }) => status)).toEqual(['FAILED', 'COMPLETED', 'COMPLETED']);
});

test.concurrent('a crash of PostgreSQL under load loses no run and repeats no completed node', async (context) => {
  const { expect } = context;
  const postgres = await startPostgres();
  context.onTestFinished(() => postgres.close());
  const { api, provider, addWorker } = await startCluster(context, { env: { WEIR_DATABASE_URL: postgres.url } });
  await Promise.all([addWorker(), addWorker()]);
  const callsOf = (prompt) => provider.calls.filter((call) => call.prompt === prompt).length;
  const model = provider.model(({ prompt }) => ({ text: `${callsOf(prompt)}`, delayMs: 100 }));
  const steps = (run) =>
    flow({ a: ask(model, `${run} a`), b: ask(model, `${run} b`) }, { wires: ['a.text -> b.after'] });

  const ids = [];
  for (let run = 0; run < 40; run++) {
    if (run === 30) {
      await model.call(5);
      postgres.crash();
      expect((await api.request('POST', '/runs', { workflow: steps('refused') })).status).toBe(503);
      postgres.start();
    }
    const start = () => api.request('POST', '/runs', { workflow: steps(run), idempotencyKey: `${run}` });
    await expect.poll(start).toMatchObject({ status: 200 });
    ids.push((await start()).body.id);
  }
  for (const [run, id] of ids.entries()) {
    const { status, nodes } = await api.ended(id);
    // Each reply is the number of its call, so a result must be that of the last call.
    expect([status, nodes.a.outputs.text, nodes.b.outputs.text]).toEqual([
      'COMPLETED',
      `${callsOf(`${run} a`)}`,
      `${callsOf(`${run} b`)}`,
    ]);
  }
});

test.concurrent('a watcher whose server dies goes on at another, with no gap or repeat', async (context) => {
  const { api, provider, addWorker, addServer } = await startCluster(context);
  const [doomed] = await Promise.all([addServer(), addWorker()]);
  const model = provider.model({ chunks: ['one ', 'two'], end: 'hold' });
  const id = await doomed.start(flow({ talk: node('AI_STREAM', { model: model.ref, prompt: 'Go.' }) }));
  const seen = [];
  for await (const event of doomed.follow(id)) if (seen.push(event) && event.delta) break;
  await doomed.stop('SIGKILL');
  model.calls[0].release();
  seen.push(...(await api.events(id, seen.length)));
  context.expect([seen, model.calls.length]).toEqual([await api.events(id), 1]);
});

test.concurrent('a cancel does not wait for a dead worker to be replaced', async (context) => {
  const { api, provider, addWorker } = await startCluster(context);
  const video = provider.videoModel({ task: 'processing' });
  const doomed = await addWorker();
  const id = await api.start(flow({ film: node('AI_VIDEO', { model: video.ref, prompt: 'A river.' }) }));
  await api.event(id, 'NODE_EXTERNAL_SUBMITTED');
  await doomed.stop('SIGKILL');
  context.expect((await api.post(`/runs/${id}/cancel`)).status).toBe('CANCELED');
  await context.expect.poll(() => video.calls[0].task.status).toBe('canceled');
});
