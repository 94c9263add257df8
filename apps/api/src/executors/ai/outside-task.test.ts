import { flow, node } from '@weir/core/testing';
import { expect, test } from 'vitest';
import { useWeir } from '../../testing/use-weir.ts';

const t = useWeir();
const film = ({ ref }, options = {}) =>
  flow({ film: node('AI_VIDEO', { model: ref, prompt: 'A river.' }, { retry: { backoffMs: 1 }, ...options }) });

test.each([
  ['a 429, then a 503', [{ status: 429 }, { status: 503 }, {}], undefined, 3, 'COMPLETED'],
  ['a 500', [{ status: 500 }, {}], 'SUBMISSION_UNKNOWN', 1, 'FAILED'],
  ['a lost reply', [{ drop: true }, {}], 'SUBMISSION_UNKNOWN', 1, 'FAILED'],
  ['a refusal', [{ status: 422 }], 'PROVIDER_REJECTED', 1, 'FAILED'],
  ['a failed task', [{ task: 'failed' }], 'JOB_FAILED', 1, 'FAILED'],
  ['a task canceled at the provider', [{ task: 'canceled' }], 'JOB_FAILED', 1, 'FAILED'],
  ['an error page for a file', [{ bytes: Buffer.from('<html>Gone</html>') }], 'CONTENT_REJECTED', 1, 'FAILED'],
])('after %s a task is submitted no more than it must be', async (_, replies, code, submissions, jobStatus) => {
  const model = t.provider.videoModel(...replies);
  const run = await t.weir.run(film(model));
  const job = (await t.weir.jobs(run.id)).at(-1);
  expect([run.error?.code, model.calls.length, job.status]).toEqual([code, submissions, jobStatus]);
});

test('a task past its time is canceled at the provider', async () => {
  const model = t.provider.videoModel({ task: 'processing' });
  const run = await t.weir.run(film(model, { timeoutMs: 300 }));
  expect([run.error.code, (await t.weir.jobs(run.id))[0].status]).toEqual(['TIMEOUT', 'TIMEOUT']);
  expect(model.calls[0].task.status).toBe('canceled');
});

test('a cancel during the submission waits for the handle, and then cancels the task', async () => {
  const model = t.provider.videoModel({ hold: true, task: 'processing' });
  const id = await t.weir.start(film(model));
  const call = await model.call();
  expect((await t.weir.post(`/runs/${id}/cancel`)).status).toBe('CANCELED');
  call.release();
  await expect.poll(() => call.task.status).toBe('canceled');
});

test('the log and the job follow the task through its states', async () => {
  const model = t.provider.imageTaskModel({ task: 'processing' });
  const id = await t.weir.start(flow({ draw: node('AI_IMAGE', { model: model.ref, prompt: 'A weir.' }) }));
  await t.weir.event(id, 'NODE_EXTERNAL_RUNNING');
  expect([(await t.weir.get(`/runs/${id}`)).nodes.draw.status, (await t.weir.jobs(id))[0].status]).toEqual([
    'WAITING',
    'RUNNING',
  ]);
  model.calls[0].task.status = 'succeeded';
  expect((await t.weir.events(id)).map(({ type }) => type).filter((type) => type.includes('EXTERNAL'))).toEqual(
    ['SUBMITTED', 'RUNNING', 'COMPLETED'].map((state) => `NODE_EXTERNAL_${state}`),
  );
});
