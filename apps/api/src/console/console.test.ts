import { flow, node } from '@weir/core/testing';
import { describe, expect, it } from 'vitest';
import { SCRIPTED_KEY, SCRIPTED_USAGE } from '../providers/testing/scripted-provider.ts';
import { useWeir } from '../testing/use-weir.ts';

const fails = flow({ boom: node('TRANSFORM_SCRIPT', { code: 'throw new Error("no")' }) });
const writes = (model: string) =>
  flow({ write: node('AI_GENERATE', { model, prompt: 'Go' }) }, { outputs: { text: 'write.text' } });

describe('the console', () => {
  const setting = useWeir(() => ({ env: { WEIR_MAX_WORKING_RUNS: '1' } }));

  async function query(path: string, input?: object) {
    const { url, key } = setting.weir;
    const search = input ? `?${new URLSearchParams({ input: JSON.stringify(input) })}` : '';
    const reply = await fetch(`${url}/trpc/${path}${search}`, { headers: { authorization: `Bearer ${key}` } });
    return (await reply.json()).result.data;
  }

  it('says where queued runs stand, and cancels many although one is refused', async () => {
    const { weir, provider } = setting;
    const model = provider.model({ hold: true });
    const ids = [await weir.start(writes(model.ref))];
    await model.call();
    for (let more = 0; more < 3; more++) ids.push(await weir.start(writes(model.ref)));
    const places = async (query = '') =>
      (await weir.get(`/runs?${query}`)).runs.map(({ queuedBefore }: { queuedBefore: number }) => queuedBefore);
    expect(await places()).toEqual([2, 1, 0, null]);
    expect(await places('limit=1')).toEqual([2]);
    expect(await query('runs.counts')).toEqual({ running: 1, queued: 3, approvals: 0, failures: 0 });

    const { done, refused } = await weir.post('/runs/cancel', { ids: ['none', ...ids] });
    expect([done.sort(), refused]).toEqual([ids, [{ id: 'none', message: 'There is no run "none".' }]]);
    expect((await weir.get('/runs?status=CANCELED')).runs).toHaveLength(4);
  });

  it('retries each run once, and dismisses failures', async () => {
    const { weir } = setting;
    const { id } = await weir.run(fails);
    await weir.post('/runs/retry', { ids: [id, id] });
    const [retry, earlier] = (await weir.get('/runs?limit=2')).runs;
    expect([retry.retryOf, earlier.id]).toEqual([id, id]);
    await weir.ended(retry.id);
    expect((await weir.get('/runs?needsYou=true')).runs).toMatchObject([{ id: retry.id }]);

    await weir.post('/runs/dismiss', { ids: [retry.id] });
    expect((await weir.get('/runs?needsYou=true')).runs).toEqual([]);
  });

  it('sums runs by workflow and calls by model, in periods, with dry runs apart', async () => {
    const { weir, provider } = setting;
    const model = provider.model({}, {}, { status: 400 });
    const { id: workflowId } = await weir.post('/workflows', { workflow: writes(model.ref) });
    const edges = [Date.now()];
    await weir.post('/runs', { workflowId, wait: true });
    edges.push(Date.now());
    for (const dryRun of [false, false, true]) await weir.post('/runs', { workflowId, dryRun, wait: true });
    await weir.run(fails);
    edges.push(Date.now() + 1);

    const tokens = SCRIPTED_USAGE.inputTokens + SCRIPTED_USAGE.outputTokens;
    const sums = [
      { period: 0, count: 1, completed: 1, failed: 0, tokens, priced: 0, unpriced: 1 },
      { period: 1, count: 2, completed: 1, failed: 1, tokens, priced: 0, unpriced: 1 },
    ];
    const overview = (by: string, filter: object) => query('runs.overview', { edges, by, dryRun: false, ...filter });
    expect(await overview('workflow', { workflowId })).toMatchObject(sums.map((sum) => ({ ...sum, key: workflowId })));
    for (const filter of [{}, { workflowId }]) {
      expect(await overview('model', filter)).toMatchObject(sums.map((sum) => ({ ...sum, key: model.ref })));
    }
    expect(await overview('workflow', {})).toHaveLength(3);
    expect(await overview('workflow', { dryRun: true })).toMatchObject([{ count: 1 }]);
    expect(await overview('model', { dryRun: true })).toEqual([]);
  });

  it('reports a run with its whole log, its large values and its calls', async () => {
    const { weir, provider } = setting;
    const text = 'word '.repeat(10_000).trim();
    const model = provider.model({ status: 500, message: SCRIPTED_KEY }, { text });
    const { id } = await weir.run(writes(model.ref));
    const report = await weir.get(`/runs/${id}/report`);
    expect(report).toMatchObject({ run: { id, status: 'COMPLETED' }, outputs: { text }, values: [{ value: text }] });
    expect(report.events).toEqual(await weir.events(id));
    expect(report.jobs).toEqual(await weir.jobs(id));
    expect(JSON.stringify(report)).not.toContain(SCRIPTED_KEY);

    const dry = await weir.run(writes(model.ref), { dryRun: true });
    expect(await weir.get(`/runs/${dry.id}/report`)).toMatchObject({
      note: expect.stringContaining('dry run'),
      jobs: [],
    });
    expect((await weir.request('GET', '/runs/none/report')).status).toBe(404);
  });
});
