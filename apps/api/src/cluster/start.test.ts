import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { flow, node } from '@weir/core/testing';
import { expect, onTestFinished, test } from 'vitest';
import { startScriptedProvider } from '../providers/testing/scripted-provider.ts';
import { WeirProcess, weirBin } from '../testing/weir-process.ts';
import { freePort } from './testing/free-port.ts';
import { newDatabase, queryOnce } from './testing/postgres.ts';

async function started(options) {
  const weir = await WeirProcess.start(options);
  onTestFinished(() => weir.close());
  return weir;
}
const weirCommand = (env, ...args) =>
  promisify(execFile)(process.execPath, [weirBin(), ...args], { env: { ...process.env, ...env } });
const emptyDatabase = () => newDatabase(process.env.WEIR_TEST_POSTGRES_URL);

test('several servers that start together migrate one empty database', async () => {
  const env = { WEIR_DATABASE_URL: await emptyDatabase(), WEIR_ENCRYPTION_KEY: 'k'.repeat(32) };
  const servers = await Promise.all([1, 2, 3].map(() => started({ env })));
  const { id } = await servers[0].run(flow({}));
  expect((await servers[2].get(`/runs/${id}`)).status).toBe('COMPLETED');
});

test('a wrong URL, a wrong key or a newer database stops the start, with its cause and no password', async () => {
  const weir = await started({ env: { WEIR_ENCRYPTION_KEY: 'k'.repeat(32) } });
  await weir.stop();
  const refusal = (env) => weir.sibling({ env }).catch(({ message }) => message);

  const unreachable = await refusal({
    WEIR_DATABASE_URL: `postgres://weir:hunter22@127.0.0.1:${await freePort()}/weir`,
  });
  expect(unreachable).toMatch(/WEIR_DATABASE_URL names cannot be opened: connect ECONNREFUSED/);
  expect(unreachable).not.toMatch(/hunter22|\n\s+at /);
  expect(await refusal({ WEIR_ENCRYPTION_KEY: 'x'.repeat(32) })).toContain('is the wrong one');
  await queryOnce(weir.env.WEIR_DATABASE_URL, 'insert into weir_migrations values (999)');
  expect(await refusal({})).toContain('a newer Weir');
});

test('of two data folders with keys of their own, the first to seal a secret decides the key', async () => {
  const first = await started({});
  const second = await started({ env: first.env });
  const connection = { type: 'openai-compatible', baseUrl: second.url, apiKey: 'a-made-up-key' };
  await second.post('/connections', { name: 'mine', connection });
  await second.restart();
  await expect(first.restart()).rejects.toThrow('is the wrong one');
});

test('a SQLite installation moves over whole, with its live runs, keys and files', async () => {
  const provider = await startScriptedProvider();
  onTestFinished(provider.close);
  const weir = await started({ env: { WEIR_DATABASE_URL: '' } });
  await weir.post('/connections', { name: 'mine', connection: provider.connections.chat });
  const workflow = flow(
    {
      ask: node('AI_GENERATE', { model: 'mine/scripted', prompt: 'A NUL \0 and 水' }),
      check: node('CONTROL_NOOP', { approval: 'Go on?' }),
      read: node('TRANSFORM_EXTRACT'),
    },
    {
      inputs: { file: 'file' },
      wires: ['ask.text -> check.after', '$inputs.file -> check.value', 'check.value -> read.input'],
      outputs: { text: 'read.value' },
    },
  );
  const { id: workflowId } = await weir.post('/workflows', { workflow });
  const inputs = { file: await weir.upload('a.txt', 'Still water.') };
  const ids = [];
  for (let run = 0; run < 60; run++) ids.push((await weir.post('/runs', { workflowId, inputs })).id);
  for (const id of ids) await weir.event(id, 'NODE_WAITING');
  const everything = () =>
    Promise.all([
      weir.get('/workflows'),
      weir.get('/runs'),
      ...ids.flatMap((id) => [weir.get(`/runs/${id}`), weir.jobs(id)]),
    ]);
  const before = await everything();

  const env = { WEIR_DATABASE_URL: await emptyDatabase() };
  const move = () => weirCommand(env, 'move-to-postgresql', '--data', weir.dataDir);
  await expect(move()).rejects.toThrow('Another Weir is using');
  await weir.stop();
  await move();
  await expect(move()).rejects.toThrow('in use already');

  weir.options.env = env;
  await weir.boot();
  expect(await everything()).toEqual(before);
  await weir.post(`/runs/${ids[0]}/nodes/check/approval`, { approve: true });
  expect((await weir.ended(ids[0])).outputs.text).toBe('Still water.');
  await weir.post('/runs', { workflowId, inputs });
  await expect.poll(() => provider.calls.length).toBe(61);
});

test('the command line runs in its own process, beside a server that shows the run', async () => {
  const weir = await started({ flags: ['--no-worker'] });
  const { stdout } = await weirCommand(weir.env, 'run', 'examples/word-count.json', '--json', '--data', weir.dataDir);
  expect((await weir.get(`/runs/${JSON.parse(stdout).id}`)).status).toBe('COMPLETED');
});
