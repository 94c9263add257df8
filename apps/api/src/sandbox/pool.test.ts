import { getEventListeners } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { Pool } from './pool.ts';
import { failure, PATIENT } from './testing/sandbox.ts';

const ENDLESS = { name: 'script', args: ['for (;;) {}', {}] };
const echo = (value) => ({ name: 'jsonPath', args: ['$', value] });

function open(options) {
  const pool = new Pool({ cores: 1, ...options });
  onTestFinished(() => pool.close());
  return pool;
}

test('workers start on demand and are released when idle', async () => {
  const pool = open({ idleMs: 20 });
  expect(pool.workers).toBe(0);
  await pool.run(echo(1), PATIENT);
  expect(pool.workers).toBe(1);
  await expect.poll(() => pool.workers).toBe(0);
  expect(await pool.run(echo(2), PATIENT)).toBe(2);
});

test('a task out of time is stopped, and the one waiting behind it is neither timed nor harmed', async () => {
  const pool = open({ spareWorkers: 0 });
  const endless = pool.run(ENDLESS, { timeoutMs: 1100 });
  const next = pool.run(echo('fine'), { timeoutMs: 1000 });
  await expect(endless).rejects.toMatchObject(failure('TIMEOUT', 'The script was stopped after 1.1 s'));
  expect(await next).toBe('fine');
});

test('quick tasks pass endless ones, even when one owner has more of those than there are workers', async () => {
  const pool = open({ spareWorkers: 2 });
  const canceling = new AbortController();
  const options = { timeoutMs: 3_600_000, signal: canceling.signal, owner: 'hog' };
  const endless = Promise.allSettled(Array.from({ length: 20 }, () => pool.run(ENDLESS, options)));
  await expect.poll(() => pool.workers).toBe(2);
  expect(await pool.run(echo('through'), { ...PATIENT, owner: 'other' })).toBe('through');
  expect(pool.workers).toBe(3);
  expect(getEventListeners(canceling.signal, 'abort')).toHaveLength(1);

  canceling.abort('enough');
  expect(await endless).toEqual(Array(20).fill({ status: 'rejected', reason: 'enough' }));
  expect(pool.workers).toBe(1);
  await expect(pool.run(echo(1), options)).rejects.toBe('enough');
});

test('a late run gets its turn among 10,000 tasks of another', async () => {
  const pool = open({ spareWorkers: 0 });
  const order = [];
  const run = async (owner, value) => order.push(await pool.run(echo(value), { ...PATIENT, owner }));
  await Promise.all([...Array.from({ length: 10_000 }, (_, index) => run('big', index)), run('small', 'late')]);
  expect(order.indexOf('late')).toBe(2);
  expect(order).toHaveLength(10_001);
});

test('a result that came while the main thread was busy still counts', async () => {
  const pool = open();
  const work = { name: 'script', args: ['for (const end = Date.now() + 100; Date.now() < end; ); return 1', {}] };
  await pool.run(work, PATIENT);
  const result = pool.run(work, { timeoutMs: 1000 });
  setTimeout(() => setImmediate(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1500)), 30);
  expect(await result).toBe('1');
});

test('closing ends running, waiting and later tasks', async () => {
  const pool = open();
  const tasks = Promise.allSettled([pool.run(ENDLESS, PATIENT), pool.run(ENDLESS, PATIENT)]);
  await pool.close();
  expect((await tasks).map(({ reason }) => reason.code)).toEqual(['CANCELED', 'CANCELED']);
  await expect(pool.run(echo(1), PATIENT)).rejects.toMatchObject(failure('CANCELED'));
  expect(pool.workers).toBe(0);
});
