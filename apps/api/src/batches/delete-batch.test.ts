import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eq } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { openWeir } from '../weir.ts';
import { passing, topics } from './testing/batch-client.ts';

test('retention deletes an old batch with its rows and runs, and keeps a new one', async () => {
  const data = await mkdtemp(join(tmpdir(), 'weir-batches-'));
  const weir = await openWeir({ data });
  onTestFinished(() => weir.close().then(() => rm(data, { recursive: true })));
  const { db, tables, write } = weir.store;
  const { id: fileId } = await weir.artifacts.save([Buffer.from(topics(1))], {});
  const ids = [];
  for (const _ of ['old', 'new']) {
    const { batch } = await weir.batches.start({ workflow: passing('text'), fileId }, 'test');
    await expect.poll(async () => (await weir.batches.get(batch.id)).status).toBe('COMPLETED');
    ids.push(batch.id);
  }
  await write((tx) => tx.update(tables.batches).set({ endedAt: 1 }).where(eq(tables.batches.id, ids[0])));
  await weir.retention.setPolicy({ days: 1 });

  await expect.poll(() => weir.batches.list({ limit: 2 })).toMatchObject([{ id: ids[1] }]);
  for (const table of [tables.batchRows, tables.runs])
    expect(await db.select().from(table)).toMatchObject([{ batchId: ids[1] }]);
});
