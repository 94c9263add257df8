import { flow, node } from '@weir/core/testing';
import { beforeAll, expect, test } from 'vitest';
import { SCRIPTED_USAGE } from '../providers/testing/scripted-provider.ts';
import { useWeir } from '../testing/use-weir.ts';

const server = useWeir();
const list = (query = {}) => server.weir.get(`/jobs?${new URLSearchParams(query)}`);
const nodesOf = async (query) => (await list(query)).jobs.map(({ node }) => node).sort();
const runs = {};

beforeAll(async () => {
  const { weir, provider } = server;
  const write = node('AI_GENERATE', { model: 'chat/Writer', prompt: '{{ topic }}' }, { each: 'topic' });
  runs.many = await weir.run(
    flow({ write }, { inputs: { topics: 'list<text>' }, wires: ['$inputs.topics -> write.topic'] }),
    {
      inputs: { topics: [...'abcdefg'] },
    },
  );
  runs.mixed = await weir.run(
    flow({
      draw_it: node('AI_IMAGE', { model: provider.model({ status: 400 }).ref, prompt: 'A weir' }),
      film: node('AI_VIDEO', { model: provider.videoModel().ref, prompt: 'A weir' }),
    }),
  );
});

test('pages hold every job once, newest first, although more arrive between them', async () => {
  const all = (await list()).jobs.map(({ id }) => id);
  expect(all).toEqual(
    [...(await server.weir.jobs(runs.many.id)), ...(await server.weir.jobs(runs.mixed.id))]
      .map(({ id }) => id)
      .reverse(),
  );
  const pages = [await list({ limit: 3 })];
  await server.weir.run(flow({ late: node('AI_GENERATE', { model: 'chat/other', prompt: 'Hi' }) }));
  while (pages.at(-1).next) pages.push(await list({ limit: 3, before: pages.at(-1).next }));
  expect(pages).toHaveLength(3);
  expect(pages.flatMap(({ jobs }) => jobs.map(({ id }) => id))).toEqual(all);
});

test('a listed job has its figures, an unknown cost is null, and its evidence is one call away', async () => {
  const [job] = (await list({ runId: runs.many.id })).jobs;
  expect(job).toMatchObject({ workflowName: 'Test', status: 'COMPLETED', usage: SCRIPTED_USAGE, costUsd: null });
  expect(Object.keys(job).filter((key) => ['prompt', 'reply', 'exchanges'].includes(key))).toEqual([]);
  const { prompt, reply, exchanges } = await server.weir.get(`/jobs/${job.id}`);
  expect(reply).toBe(`Reply to: ${prompt}`);
  expect(exchanges).toMatchObject([
    { request: { method: 'POST' }, response: { body: expect.stringContaining(reply) } },
  ]);
});

test('filters combine, and a search is plain text in any case', async () => {
  expect(await nodesOf({ runId: runs.mixed.id })).toEqual(['draw_it', 'film']);
  expect(await nodesOf({ status: 'FAILED' })).toEqual(['draw_it']);
  expect(await nodesOf({ capability: 'video', status: 'COMPLETED' })).toEqual(['film']);
  expect(await nodesOf({ capability: 'video', status: 'FAILED' })).toEqual([]);
  expect(await nodesOf({ search: 'CHAT/wri' })).toHaveLength(7);
  expect(await nodesOf({ search: '_' })).toEqual(['draw_it']);
  for (const search of ['%', '!', "'", '\\']) expect(await nodesOf({ search })).toEqual([]);
  for (const query of [{ limit: 201 }, { status: 'done' }, { search: '\0' }])
    await expect(list(query)).rejects.toThrow('400');
});
