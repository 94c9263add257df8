import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { asking, parseLines, passing, topics } from '../batches/testing/batch-client.ts';
import { useWeir } from '../testing/use-weir.ts';
import { hasTerminal, openFolder } from './testing/cli.ts';

const setting = useWeir();

const COMMAND = ['batch', 'flow.json', 'rows.csv', '--out', 'out.jsonl'];

async function prepare(workflow, rows, place = 'in its own process') {
  const { weir } = setting;
  const folder = await openFolder(place === 'on a server' ? ['--server', weir.url] : ['--config', weir.configFile]);
  await folder.write('flow.json', workflow);
  await folder.write('rows.csv', rows);
  const read = (name) => readFile(join(folder.dir, name), 'utf8');
  return { ...folder, read, results: async () => parseLines(await read('out.jsonl')) };
}

const prompts = (model) => model.calls.map(({ prompt }) => prompt);

test.each(['in its own process', 'on a server'])('%s, the same command redoes only failed rows', async (place) => {
  let isBroken = true;
  const model = setting.provider.model(({ prompt }) =>
    isBroken && prompt === 't2' ? { status: 400 } : { text: 'ok' },
  );
  const { weir, results, read } = await prepare(asking(model), topics(3), place);
  expect(await weir(...COMMAND)).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('Row 2 failed at ask'),
  });
  expect(await results()).toMatchObject([
    { row: 1, status: 'COMPLETED', outputs: { answer: 'ok' }, error: null },
    { row: 2, status: 'FAILED', outputs: {}, error: { code: 'PROVIDER_REJECTED' } },
    { row: 3, status: 'COMPLETED' },
  ]);
  isBroken = false;
  expect((await weir(...COMMAND, '--out', 'out.csv')).code).toBe(0);
  expect(await read('out.csv')).toContain('\r\n2,COMPLETED,t2,ok,\r\n');
  expect(prompts(model).slice(3)).toEqual(['t2']);
});

test.each([
  ['SIGINT', 130],
  ['SIGKILL', null],
])('after %s it goes on where it stopped', async (signal, code) => {
  const model = setting.provider.model({}, {}, { hold: true }, {});
  const { start, weir, results } = await prepare(asking(model), topics(5));
  const first = start(...COMMAND, '--rows-at-once', '1');
  await model.call(2);
  await first.shows('5 rows');
  first.child.kill(signal);
  expect((await first.ended).code).toBe(code);
  expect((await weir(...COMMAND)).code).toBe(0);
  expect((await results()).map(({ outputs }) => outputs.answer)).toEqual(
    [1, 2, 3, 4, 5].map((row) => `Reply to: t${row}`),
  );
  expect(prompts(model).toSorted()).toEqual(['t1', 't2', 't3', 't3', 't4', 't5']);
});

test('another dry flag, rows file or workflow is another batch, and so is --fresh', async () => {
  const model = setting.provider.model();
  const { weir, write, results } = await prepare(asking(model), 'topic\na', 'on a server');
  const answer = async (...flags) => {
    await weir(...COMMAND, ...flags);
    return (await results())[0].outputs.answer;
  };
  expect(await answer('--dry-run')).toContain('[Dry run]');
  expect(await answer()).toBe('Reply to: a');
  await write('rows.csv', 'topic\nb');
  expect(await answer()).toBe('Reply to: b');
  await write('flow.json', asking(model, { prompt: '{{ topic }}!' }));
  expect(await answer()).toBe('Reply to: b!');
  await answer('--fresh');
  expect(prompts(model)).toEqual(['a', 'b', 'b!', 'b!']);
});

test('what cannot work is refused before any call', async () => {
  const model = setting.provider.model();
  const { weir, read } = await prepare(asking(model), 'id,subject\n1,a\n2,\n', 'on a server');
  for (const [flags, cause] of [
    [[], '--column INPUT=COLUMN'],
    [['--column', 'topic=Subject'], 'rows.csv: Row 3: "subject" is empty'],
    [['--column', 'topic=id', '--out', 'rows.csv'], 'would replace rows.csv'],
    [['--column', 'topic=id', '--out', 'out.txt'], '.jsonl or .csv'],
  ])
    expect(await weir(...COMMAND, ...flags)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect(model.calls).toEqual([]);
  expect(await read('rows.csv')).toBe('id,subject\n1,a\n2,\n');
});

test('rows that wait for a person are named, and go on once answered', async () => {
  const { weir, results } = await prepare(passing('text', { approval: 'Good?' }), topics(1));
  const { code, stderr } = await weir(...COMMAND);
  expect([code, (await results())[0].status]).toEqual([4, 'WAITING']);
  await weir('runs', 'approve', /weir runs watch (\S+)/.exec(stderr)[1], 'pass');
  expect((await weir(...COMMAND)).code).toBe(0);
  expect(await results()).toMatchObject([{ status: 'COMPLETED', outputs: { out: 't1' } }]);
});

test('cells name attached files, and file outputs are saved', async () => {
  const { weir, write, read, dir } = await prepare(passing('file'), 'topic\nb.txt\na.txt', 'on a server');
  const flags = ['--attach', await write('a.txt', 'A'), await write('b.txt', 'B'), '--save-files', 'files'];
  for (const _ of [1, 2]) expect((await weir(...COMMAND, ...flags)).code).toBe(0);
  expect(await readdir(join(dir, 'files'))).toEqual(['1-out.txt', '2-out.txt']);
  expect(await read('files/1-out.txt')).toBe('B');
});

test.skipIf(!hasTerminal)('a terminal shows a bar with the elapsed time', async () => {
  const model = setting.provider.model({}, { hold: true });
  const { atTerminal } = await prepare(asking(model), topics(2), 'on a server');
  const command = atTerminal(...COMMAND);
  await expect.poll(() => command.stdout).toMatch(/█{8}░{8} 1\/2 · \d+\.\ds/);
  (await model.call(1)).release();
  expect((await command.ended).code).toBe(0);
});
