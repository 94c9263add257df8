import { node } from '@weir/core/testing';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { useWeir } from '../testing/use-weir.ts';
import { asking, passing, startBatch, topics } from './testing/batch-client.ts';

const setting = useWeir((provider) => ({
  config: { connections: { chat: { ...provider.connections.chat, maxConcurrent: 4 } } },
}));

const prompts = (model) => model.calls.map(({ prompt }) => prompt);

test('each row is one run, and the results keep the order of the rows', async () => {
  const { weir, provider } = setting;
  const model = provider.model(({ prompt }) => ({ text: `On ${prompt}`, delayMs: prompt === 't1' ? 100 : 0 }));
  const batch = await startBatch(weir, asking(model), topics(120));
  expect(await batch.ended()).toMatchObject({
    status: 'COMPLETED',
    total: 120,
    counts: { COMPLETED: 120, PENDING: 0 },
  });
  expect(await batch.results()).toEqual(
    Array.from({ length: 120 }, (_, at) => ({
      row: at + 1,
      status: 'COMPLETED',
      outputs: { answer: `On t${at + 1}` },
      error: null,
    })),
  );
  expect(model.calls).toHaveLength(120);
  const [row] = await batch.rows('after=6&limit=1');
  expect(row).toMatchObject({ row: 7, cells: ['t7', 'On t7'] });
  expect(await weir.get(`/runs/${row.runId}`)).toMatchObject({ batchId: batch.id, outputs: { answer: 'On t7' } });
});

test('a bad last row keeps every row from running', async () => {
  const { weir, provider } = setting;
  const model = provider.model();
  const workflow = { ...asking(model), inputs: { topic: { type: 'number' } } };
  const { id: fileId } = await weir.upload('rows.csv', `Topic\n${'1\n'.repeat(3000)}many\n`);
  const problem = { message: 'Row 3002: "Topic" is "many", which is not a number.' };
  const preview = await weir.post('/batches/preview', { workflow, fileId });
  expect(preview).toMatchObject({ total: 3001, reading: { columns: { topic: 0 } }, problems: [problem] });
  expect(await weir.request('POST', '/batches', { workflow, fileId })).toMatchObject({ status: 400, body: problem });
  expect(model.calls).toEqual([]);
});

test('a batch with no model is refused, unless it is dry', async () => {
  const workflow = asking({ ref: 'nowhere/model' });
  await expect(startBatch(setting.weir, workflow, topics(2))).rejects.toThrow('MODEL_UNAVAILABLE');
  const batch = await startBatch(setting.weir, workflow, topics(2), { dryRun: true });
  expect(await batch.ended()).toMatchObject({ status: 'COMPLETED', dryRun: true });
  expect((await batch.results())[1].outputs.answer).toMatch(/^\[Dry run\].*t2/);
});

test('a retry runs only the failed rows, and in them only what did not complete', async () => {
  const { weir, provider } = setting;
  let isBroken = true;
  const first = provider.model(({ prompt }) => ({ text: prompt }));
  const second = provider.model(({ prompt }) => (isBroken && prompt === 't2' ? { status: 400 } : {}));
  const workflow = asking(first);
  workflow.nodes.push({ id: 'more', ...node('AI_GENERATE', { model: second.ref, prompt: '{{ text }}' }) });
  workflow.edges.push({ from: 'ask.text', to: 'more.text' });
  const batch = await startBatch(weir, workflow, topics(3));
  expect(await batch.ended()).toMatchObject({ status: 'FAILED', counts: { COMPLETED: 2, FAILED: 1 } });
  expect(await batch.rows('status=FAILED')).toMatchObject([
    { row: 2, error: { code: 'PROVIDER_REJECTED', node: 'more' } },
  ]);

  await batch.act('retry');
  expect((await batch.ended()).status).toBe('FAILED');
  isBroken = false;
  await batch.act('retry');
  expect(await batch.ended()).toMatchObject({ status: 'COMPLETED', counts: { COMPLETED: 3, FAILED: 0 } });
  expect(first.calls).toHaveLength(3);
  expect(prompts(second).slice(3)).toEqual(['t2', 't2']);
});

test('a paused batch finishes the rows at work and starts no more, and keeps the workflow that it began with', async () => {
  const { weir, provider } = setting;
  const model = provider.model({ hold: true }, { hold: true }, {});
  const { id: workflowId } = await weir.post('/workflows', { workflow: asking(model) });
  const batch = await startBatch(weir, undefined, topics(6), { workflowId, rowsAtOnce: 2 });
  await model.call(1);
  await batch.act('pause');
  await weir.call('DELETE', `/workflows/${workflowId}`);
  for (const call of model.calls) call.release();
  const paused = await batch.until(({ counts }) => counts.COMPLETED === 2);
  expect(paused).toMatchObject({ status: 'PAUSED', counts: { PENDING: 4, RUNNING: 0 } });
  await batch.act('resume');
  expect((await batch.ended()).counts.COMPLETED).toBe(6);
});

test('a cancel ends every row, and canceled rows can be run later', async () => {
  const { weir, provider } = setting;
  const model = provider.model({}, { hold: true }, {});
  const batch = await startBatch(weir, asking(model), topics(2500), { rowsAtOnce: 1 });
  await model.call(1);
  await batch.act('cancel');
  expect(await batch.ended()).toMatchObject({ status: 'CANCELED', counts: { COMPLETED: 1, CANCELED: 2499 } });
  expect(model.calls).toHaveLength(2);
  await batch.act('retry', { rows: ['CANCELED'] });
  expect((await model.call(2)).prompt).toBe('t2');
  await batch.act('cancel');
  await batch.ended();
});

test('a run started by hand gets one of the next free calls', async () => {
  const { weir, provider } = setting;
  const [slow, quick] = [provider.model({ hold: true }), provider.model()];
  const batch = await startBatch(weir, asking(slow), topics(1000));
  await slow.call(3);
  expect((await batch.until(({ counts }) => counts.RUNNING > 0)).counts.RUNNING).toBe(50);
  const id = await weir.start(asking(quick), { inputs: { topic: 'by hand' } });
  for (let freed = 0; quick.calls.length === 0; freed++) {
    slow.calls[freed].release();
    await Promise.race([slow.call(freed + 4), quick.call()]);
    expect(freed).toBeLessThan(20);
  }
  expect((await weir.ended(id)).status).toBe('COMPLETED');
  await batch.act('cancel');
  await batch.ended();
});

test('rows that wait for a person do not hold up the rest', async () => {
  const { weir } = setting;
  const batch = await startBatch(weir, passing('text', { approval: 'Good?' }), topics(600), { rowsAtOnce: 40 });
  await batch.until(({ counts }) => counts.WAITING === 600);
  const [yes, no] = await batch.rows('status=WAITING&after=550');
  await weir.post(`/runs/${yes.runId}/nodes/pass/approval`, { approve: true });
  await weir.post(`/runs/${no.runId}/nodes/pass/approval`, { approve: false });
  const { counts } = await batch.until(({ counts }) => counts.WAITING === 598);
  expect(counts.RUNNING + counts.COMPLETED + counts.SKIPPED).toBe(2);
  await batch.act('cancel');
  expect((await batch.ended()).counts).toMatchObject({ COMPLETED: 1, SKIPPED: 1, CANCELED: 598 });
});

test('after kill -9, no row is lost and none has two runs', async () => {
  const { weir } = setting;
  const batch = await startBatch(weir, passing('text'), topics(1200));
  for (const reached of [0, 200, 600]) {
    await batch.until(({ counts }) => counts.COMPLETED >= reached);
    await weir.restart();
  }
  expect((await batch.ended()).counts).toMatchObject({ COMPLETED: 1200, RUNNING: 0, PENDING: 0 });
  expect((await batch.results()).map(({ outputs }) => outputs.out)).toEqual(topics(1200).trim().split('\n').slice(1));
  let runs = 0;
  for (let page = { nextCursor: '' }; page.nextCursor !== null; runs += page.runs.length)
    page = await weir.get(`/runs?batchId=${batch.id}&limit=200${page.nextCursor && `&cursor=${page.nextCursor}`}`);
  expect(runs).toBe(1200);
});

test('of rows that give the same reply together one passes, and it still counts after a restart and in a retry', async () => {
  const { weir, provider } = setting;
  const same = 'What is the capital of France?';
  let reply = () => same;
  const model = provider.model((call) => ({ text: reply(call) }));
  const batch = await startBatch(weir, asking(model, { distinct: {} }), topics(4));
  expect((await batch.ended()).counts).toMatchObject({ COMPLETED: 1, FAILED: 3 });
  expect((await batch.rows('status=FAILED'))[0].error.message).toContain('too like one that was already accepted');

  await weir.restart();
  const fresh = ['How deep is the sea?', 'Why do leaves fall?', 'Who built Petra?'];
  reply = ({ prompt }) => (prompt.includes('rejected') ? fresh.pop() : same.toUpperCase());
  await batch.act('retry');
  expect((await batch.ended()).status).toBe('COMPLETED');
  expect(fresh).toEqual([]);

  reply = () => same;
  expect((await (await startBatch(weir, asking(model, { distinct: {} }), topics(1))).ended()).status).toBe('COMPLETED');
});

test('exported cells are never formulas', async () => {
  const texts = ['=1+1', '+1', '-2+3', '@SUM(A1)', ' =A1', '\t=A1', '＝1', 'a;=1', '灯塔\n"x"'];
  const rows = [...texts, -5].map((topic) => JSON.stringify({ topic })).join('\n');
  const batch = await startBatch(setting.weir, { ...passing('json'), outputs: { status: 'pass.value' } }, rows);
  await batch.ended();
  const csv = await batch.exported('csv');
  expect(csv).toMatch(/^\ufeffrow,status,topic,outputs.status,error\r\n1,COMPLETED,'=1\+1,'=1\+1,\r\n/);
  expect(csv).toContain('"a;=1"');
  expect(parse(csv, { from: 2, bom: true }).map((cells) => cells[3])).toEqual([
    ...texts.slice(0, 7).map((text) => `'${text}`),
    ...texts.slice(7),
    '-5',
  ]);
  expect((await batch.results()).map(({ outputs }) => outputs.status)).toEqual([...texts, -5]);
});

test('only an ended batch can be deleted, and its runs go with it', async () => {
  const { weir } = setting;
  const batch = await startBatch(weir, passing('text', { approval: 'Good?' }), topics(2));
  await batch.until(({ counts }) => counts.WAITING === 2);
  const [{ runId }] = await batch.rows();
  expect((await weir.request('DELETE', `/batches/${batch.id}`)).status).toBe(409);
  await batch.act('cancel');
  await batch.ended();
  await weir.call('DELETE', `/batches/${batch.id}`);
  for (const path of [`/batches/${batch.id}`, `/runs/${runId}`])
    expect((await weir.request('GET', path)).status).toBe(404);
});

test('a row whose run was deleted says so', async () => {
  const batch = await startBatch(setting.weir, passing('text'), topics(1));
  await batch.ended();
  await setting.weir.call('DELETE', `/runs/${(await batch.rows())[0].runId}`);
  expect(await batch.results()).toMatchObject([{ outputs: {}, error: { code: 'RUN_DELETED' } }]);
});
