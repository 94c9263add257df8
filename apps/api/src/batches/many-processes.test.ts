import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eq } from 'drizzle-orm';
import { afterAll, expect, test } from 'vitest';
import { LocalDispatch } from '../engine/local-dispatch.ts';
import { openWeir } from '../weir.ts';
import { Batches } from './batches.ts';
import { Claims } from './claims.ts';
import { passing, topics } from './testing/batch-client.ts';

// Each `Batches` and `Claims` here stands for a process: they share nothing but the database and the feed.

const data = await mkdtemp(join(tmpdir(), 'weir-feeders-'));
const weir = await openWeir({ data });
afterAll(async () => {
  await weir.close();
  await rm(data, { recursive: true });
});

const workflow = passing('text');
const upload = async (text) => (await weir.artifacts.save([Buffer.from(text)], {})).id;
const statusOf = (id) => expect.poll(async () => (await weir.batches.get(id)).status);
const { runs } = weir.store.tables;
const runsOf = (id) => weir.store.db.select().from(runs).where(eq(runs.batchId, id));

test('three feeders of one batch give each row one run', async () => {
  const dispatches = [1, 2].map(() => new LocalDispatch(weir, { working: 100, queued: 100 }));
  const others = dispatches.map((dispatch) => new Batches(weir, weir.runs, dispatch));
  const { batch } = await weir.batches.start({ workflow, fileId: await upload(topics(1100)) }, 'test');
  // Sweeps are what makes a feeder offer the rows that another has taken.
  const sweeping = setInterval(() => others.map(({ feeders }) => feeders.sweep(batch.id)), 20);
  await statusOf(batch.id).toBe('COMPLETED');
  clearInterval(sweeping);
  for (const part of [...others.map(({ feeders }) => feeders), ...dispatches]) await part.stop();
  expect((await weir.batches.get(batch.id)).counts).toMatchObject({ COMPLETED: 1100, PENDING: 0, RUNNING: 0 });
  expect(await runsOf(batch.id)).toHaveLength(1100);
});

test('rows that a dead process took are run under the ids that it gave them', async () => {
  const offered = [];
  const dying = new Batches(weir, weir.runs, { accept: async ({ record }) => void offered.push(record.id) });
  const { batch } = await dying.start({ workflow, fileId: await upload(topics(3)) }, 'test');
  await expect.poll(() => offered.length).toBe(3);
  await dying.feeders.stop();
  weir.batches.feeders.recover();
  await statusOf(batch.id).toBe('COMPLETED');
  expect((await runsOf(batch.id)).map(({ id }) => id).sort()).toEqual(offered.sort());
});

test("a batch's cost is that of all its runs, retries included", async () => {
  let status = 'FAILED';
  const accept = async ({ record, inputs, setup }) => {
    const ended = { ...record, status, costUsd: 0.25 };
    await weir.store.write(async (tx) => {
      await tx.insert(runs).values(ended);
      await tx.insert(weir.store.tables.runInputs).values({ runId: record.id, inputs, setup });
    });
    weir.feed.publish({ record: ended, events: [] });
  };
  await weir.batches.feeders.stop();
  const batches = new Batches(weir, weir.runs, { accept });
  const { batch } = await batches.start({ workflow, fileId: await upload(topics(2)) }, 'test');
  await statusOf(batch.id).toBe('FAILED');
  status = 'COMPLETED';
  await batches.retry(batch.id, ['FAILED']);
  await statusOf(batch.id).toBe('COMPLETED');
  await batches.feeders.stop();
  expect((await batches.get(batch.id)).costUsd).toBe(1);
});

test('of texts that are alike and claimed at once, one gets in, and its owner may claim it again', async () => {
  const processes = [1, 2, 3].map(() => new Claims(weir.store));
  const claim = (at, text) =>
    processes[at % 3].claim({ batchId: 'batch', node: 'ask', owner: `${at}`, text, threshold: 0.75 });
  const texts = ['Why is the sky blue?', 'How do bees make honey?'];
  const twins = await Promise.all(
    Array.from({ length: 12 }, (_, at) => claim(at, `${texts[at % 2]}${'!'.repeat(at)}`)),
  );
  const winners = twins.flatMap((twin, at) => (twin === undefined ? at : []));
  expect(winners.map((at) => at % 2).sort()).toEqual([0, 1]);
  expect(await claim(winners[0], texts[winners[0] % 2])).toBeUndefined();
});
