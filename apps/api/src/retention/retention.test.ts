import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { flow, node } from '@weir/core/testing';
import { eq } from 'drizzle-orm';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { firstIdAt } from '../console/run-ids.ts';
import { openStore } from '../store/open-store.ts';
import type { Store } from '../store/store.ts';
import { useWeir } from '../testing/use-weir.ts';

const DAY_MS = 86_400_000;
const SOON = { timeout: 20_000 };
const takesFile = flow(
  { pass: node('CONTROL_NOOP') },
  { inputs: { file: 'file' }, wires: ['$inputs.file -> pass.value'] },
);
const passes = flow({ pass: node('CONTROL_NOOP') });
const asks = flow({ ask: node('CONTROL_NOOP', { approval: 'Go on?' }) });

describe('deleting runs', () => {
  const setting = useWeir();
  let store: Store;
  beforeAll(async () => {
    store = await openStore(setting.weir.dataDir, setting.weir.env.WEIR_DATABASE_URL);
  });
  afterAll(() => store.close());

  const statusOf = async (path: string) => {
    const reply = await setting.weir.fetch(path);
    await reply.arrayBuffer();
    return reply.status;
  };
  const isStored = async ({ id }: { id: string }) => (await statusOf(`/artifacts/${id}`)) === 200;
  const hasBlob = ({ sha256 }: { sha256: string }) =>
    existsSync(join(setting.weir.dataDir, 'artifacts', sha256.slice(0, 2), sha256));
  const remove = (...runs: { id: string }[]) => setting.weir.post('/runs/delete', { ids: runs.map(({ id }) => id) });

  it('leaves nothing of a run: no events, values, jobs, definition or files', async () => {
    const { weir, provider } = setting;
    const workflow = flow({
      long: node('AI_GENERATE', { model: provider.model({ text: 'word '.repeat(10_000) }).ref, prompt: 'Go' }),
      draw: node('AI_IMAGE', { model: 'chat/painter', prompt: 'A weir' }),
    });
    const run = await weir.run(workflow);
    const { image } = run.nodes.draw.outputs;
    const { runInputs, runEvents, runValues, jobs, definitions } = store.tables;
    const hasRows = () =>
      Promise.all(
        [runInputs, runEvents, runValues, jobs, definitions].map(async (table) => (await store.db.$count(table)) > 0),
      );
    expect([...(await hasRows()), hasBlob(image)]).not.toContain(false);

    await weir.call('DELETE', `/runs/${run.id}`);
    await expect.poll(() => hasBlob(image), SOON).toBe(false);
    expect(await hasRows()).not.toContain(true);
    expect([await statusOf(`/runs/${run.id}`), await isStored(image)]).toEqual([404, false]);
  });

  it('keeps each file that something else uses', async () => {
    const { weir } = setting;
    const upload = (name: string, text = name) => weir.upload(name, text);
    const withDefault = ({ id }: { id: string }) => ({
      ...takesFile,
      inputs: { file: { type: 'file', default: { id } } },
    });
    const kept = {
      input: await upload('input'),
      largeValue: await upload('large'),
      draft: await upload('draft'),
      version: await upload('version'),
      sentAgain: await upload('again'),
    };
    const [unused, twin, namesake] = [
      await upload('unused'),
      await upload('twin', 'same'),
      await upload('namesake', 'same'),
    ];
    const examples = await store.db
      .select()
      .from(store.tables.artifacts)
      .where(eq(store.tables.artifacts.name, 'report.pdf'));
    const doomed = [];
    for (const file of [...Object.values(kept), ...examples, unused, twin])
      doomed.push(await weir.run(takesFile, { inputs: { file: { id: file.id } } }));

    await weir.run(takesFile, { inputs: { file: kept.input } });
    // The id is nowhere but in the stored result.
    const reversed = [...kept.largeValue.id].reverse().join('');
    const code = `return ['x'.repeat(40000), [...'${reversed}'].reverse().join('')]`;
    await weir.run(flow({ make: node('TRANSFORM_SCRIPT', { code }) }));
    const { id: workflowId } = await weir.post('/workflows', { workflow: withDefault(kept.version) });
    const { workflows } = store.tables;
    await store.write((tx) =>
      tx
        .update(workflows)
        .set({ draft: withDefault(kept.draft) as never })
        .where(eq(workflows.id, workflowId)),
    );
    await upload('again');

    expect((await remove(...doomed)).refused).toEqual([]);
    await expect.poll(() => hasBlob(unused), SOON).toBe(false);
    expect(await isStored(twin)).toBe(false);
    expect(String(await weir.download(namesake))).toBe('same');
    for (const [why, file] of Object.entries({ ...kept, example: examples[0] })) {
      expect([why, await isStored(file), hasBlob(file)]).toEqual([why, true, true]);
    }
  });

  it('refuses a live run, and one that a live retry reuses', async () => {
    const { weir } = setting;
    const earlier = await weir.run(passes);
    const retry = await weir.post(`/runs/${earlier.id}/retry`, { workflow: asks });
    const { done, refused } = await remove(earlier, retry, { id: 'none' });
    expect(done).toEqual([]);
    expect(refused.map(({ message }: Error) => message)).toEqual([
      expect.stringContaining('retry that has not ended'),
      expect.stringContaining('Cancel it first'),
      expect.stringContaining('no run'),
    ]);
    expect((await weir.request('DELETE', `/runs/${retry.id}`)).status).toBe(409);

    await weir.post(`/runs/${retry.id}/cancel`);
    expect((await remove(earlier, retry)).done).toHaveLength(2);
  });

  it('keeps everything until an age is set, and then what is younger', async () => {
    const { weir } = setting;
    const { runs, artifacts } = store.tables;
    const [template] = await store.db
      .select()
      .from(runs)
      .where(eq(runs.id, (await weir.run(passes)).id));
    if (!template) throw new Error('The run was not stored.');
    const ago = (days: number) => Date.now() - days * DAY_MS;
    const aged = (days: number, endedAt: number | null, more = {}) => ({
      ...template,
      id: firstIdAt(ago(days)),
      endedAt,
      ...more,
    });
    const old = Array.from({ length: 450 }, (_, index) => aged(40 + index, ago(40)));
    const kept = [aged(29, ago(29)), aged(35, ago(2)), aged(36, null, { status: 'RUNNING', startedAt: ago(36) })];
    const [forgotten, recent] = [await weir.upload('forgotten', 'forgotten'), await weir.upload('recent', 'recent')];
    await store.write(async (tx) => {
      await tx.insert(runs).values([...old, ...kept]);
      await tx
        .update(artifacts)
        .set({ createdAt: ago(31) })
        .where(eq(artifacts.id, forgotten.id));
    });

    expect(await weir.get('/retention')).toEqual({ days: null });
    expect((await weir.request('PUT', '/retention', { days: 0 })).body.message).toContain('from 1 to 3650');
    await weir.call('PUT', '/retention', { days: 30 });
    await expect.poll(() => hasBlob(forgotten), SOON).toBe(false);
    const left = (await weir.get(`/runs?until=${ago(1)}`)).runs;
    expect(left.map(({ id }: { id: string }) => id)).toEqual(kept.map(({ id }) => id));
    expect(await isStored(recent)).toBe(true);
    await store.write((tx) => tx.delete(runs).where(eq(runs.status, 'RUNNING')));
  });

  it("keeps a live batch's runs, and lets a batch age as a whole", async () => {
    const { weir } = setting;
    const file = await weir.upload('rows.csv', 'topic\nweirs\ndams\n');
    const workflow = { ...asks, inputs: { topic: { type: 'text' } } };
    const { id } = await weir.post('/batches', { workflow, fileId: file.id });
    const runsOfBatch = async () => (await weir.get(`/runs?batchId=${id}`)).runs;
    await expect.poll(runsOfBatch, SOON).toMatchObject([{ approvals: 1 }, { approvals: 1 }]);
    const [first, second] = await runsOfBatch();
    const approve = (run: { id: string }) => weir.post(`/runs/${run.id}/nodes/ask/approval`, { approve: true });
    await approve(first);
    expect((await remove(first)).refused[0].message).toContain('batch that has not ended');

    await approve(second);
    await expect.poll(() => weir.get(`/batches/${id}`), SOON).toMatchObject({ status: 'COMPLETED' });
    const { artifacts, batches } = store.tables;
    await store.write((tx) => tx.update(artifacts).set({ createdAt: 0 }).where(eq(artifacts.id, file.id)));
    const witness = await weir.upload('witness', 'witness');
    await remove(await weir.run(takesFile, { inputs: { file: witness } }));
    await expect.poll(() => hasBlob(witness), SOON).toBe(false);
    expect(await isStored(file)).toBe(true);

    await store.write((tx) => tx.update(batches).set({ endedAt: Date.now() - 31 * DAY_MS }));
    await weir.call('PUT', '/retention', { days: 30 });
    await expect.poll(() => hasBlob(file), SOON).toBe(false);
    expect([await runsOfBatch(), await statusOf(`/batches/${id}`)]).toEqual([[], 404]);
  });
});
