import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { flow, node } from '@weir/core/testing';
import { describe, expect, it } from 'vitest';
import { useWeir } from '../testing/use-weir.ts';
import { hasTerminal, openFolder, runIdIn } from './testing/cli.ts';

const setting = useWeir();

const asking = (model: string) =>
  flow({ ask: node('AI_STREAM', { model, prompt: 'Hi' }) }, { outputs: { reply: 'ask.text' } });

const gated = flow(
  {
    draft: node('TRANSFORM_TEMPLATE', { template: 'The draft' }),
    gate: node('CONTROL_NOOP', { approval: 'Send it?' }),
  },
  { wires: ['draft.text -> gate.value'], outputs: { sent: 'gate.value' } },
);

const inProcess = () => openFolder(['--config', setting.weir.configFile]);
const onServer = () => openFolder(['--server', setting.weir.url]);

describe.each([
  ['in its own process', inProcess],
  ['on a server', onServer],
])('weir run %s', (_, open) => {
  it('reads each input by its type, and prints the run', async () => {
    const { weir, write } = await open();
    const inputs = {
      text: 'text',
      handle: 'text',
      letter: 'text',
      count: 'number',
      flag: 'boolean',
      data: 'json',
      tags: 'list<text>',
      sizes: 'list<number>',
      document: 'file',
    } as const;
    const { document: _document, ...plain } = inputs;
    const workflow = flow(
      {
        echo: node('TRANSFORM_SCRIPT', { inputs: plain, code: `return { ${Object.keys(plain)} };` }),
        read: node('TRANSFORM_EXTRACT', { mode: 'document' }),
      },
      {
        inputs,
        wires: [
          ...Object.keys(plain).map((name) => `$inputs.${name} -> echo.${name}`),
          '$inputs.document -> read.input',
        ],
        outputs: { echo: 'echo.value', read: 'read.value' },
      },
    );
    await write('信 1.txt', '\ufeffDear 读者');
    await write('data.json', { a: [null] });
    const pairs = [
      'text=007=x',
      'handle=@@me',
      'letter=@信 1.txt',
      'count=-1.5',
      'flag=FALSE',
      'data=@data.json',
      'tags=a',
      'tags=b,c',
      'sizes=[1,2]',
      'document=@信 1.txt',
    ];
    const { code, stdout, stderr } = await weir(
      'run',
      await write('flow.json', workflow),
      '--json',
      ...pairs.flatMap((pair) => ['--input', pair]),
    );
    expect([code, stderr]).toEqual([0, expect.stringMatching(/\d\.\ds {2}read completed in.*COMPLETED after/s)]);
    expect(JSON.parse(stdout).outputs).toEqual({
      echo: {
        text: '007=x',
        handle: '@me',
        letter: 'Dear 读者',
        count: -1.5,
        flag: false,
        data: { a: [null] },
        tags: ['a', 'b,c'],
        sizes: [1, 2],
      },
      read: 'Dear 读者',
    });
  });

  it('saves file outputs under safe names, and replaces no file', async () => {
    const { weir, write, dir } = await open();
    const workflow = flow(
      { draw: node('AI_IMAGE', { prompt: '{{ topic }}' }, { each: 'topic' }), say: node('AI_TTS', { text: 'Hi' }) },
      {
        inputs: { topics: 'list<text>' },
        wires: ['$inputs.topics -> draw.topic'],
        outputs: { pictures: 'draw.image', con: 'say.audio' },
      },
    );
    await write('pictures-1.png', 'mine');
    const { code, stdout } = await weir(
      'run',
      await write('flow.json', workflow),
      '--dry-run',
      '-i',
      'topics=["a","b"]',
      '--out',
      '.',
    );
    expect([code, stdout]).toEqual([0, expect.stringContaining('con: con_.wav')]);
    expect((await readdir(dir)).filter((name) => /png|wav/.test(name)).sort()).toEqual([
      'con_.wav',
      'pictures-1 (2).png',
      'pictures-1.png',
      'pictures-2.png',
    ]);
    expect(await readFile(join(dir, 'pictures-1.png'), 'utf8')).toBe('mine');
    expect((await readFile(join(dir, 'pictures-2.png'))).subarray(1, 4).toString()).toBe('PNG');
  });

  it('exits 1 for a failure, which a retry mends without paying twice', async () => {
    const { weir, write } = await open();
    const paid = setting.provider.model({ text: 'Kept' });
    const flaky = setting.provider.model(
      { status: 400, message: 'No \x1b]0;title\x07\x1b[2J\r\x9b1mway' },
      { text: 'Done' },
    );
    const workflow = flow(
      {
        a: node('AI_GENERATE', { model: paid.ref, prompt: 'Hi' }),
        b: node('AI_GENERATE', { model: flaky.ref, prompt: '{{ a }}' }),
      },
      { wires: ['a.text -> b.a'], outputs: { reply: 'b.text' } },
    );
    const failed = await weir('run', await write('flow.json', workflow));
    expect(failed).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/FAILED .* at b: PROVIDER_REJECTED/),
    });
    expect(failed.stderr.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);

    const retried = await weir('runs', 'retry', runIdIn(failed.stderr));
    expect(retried).toMatchObject({ code: 0, stdout: 'Done\n', stderr: expect.stringContaining('a reused') });
    expect(paid.calls).toHaveLength(1);
  });

  it.skipIf(process.platform === 'win32')('cancels at Ctrl-C', async () => {
    const { weir, start, write } = await open();
    const model = setting.provider.model({ hold: true });
    const command = start('run', await write('flow.json', asking(model.ref)));
    await model.call();
    command.child.kill('SIGINT');
    const { code, stderr } = await command.ended;
    expect([code, stderr]).toEqual([130, expect.stringContaining('CANCELED after')]);
    expect((await weir('runs', 'list', '--status', 'canceled')).stdout).toContain(`${runIdIn(stderr)}  CANCELED`);
  });

  it('leaves an approval waiting where there is no terminal, and says how to answer', async () => {
    const { weir, write } = await open();
    const { code, stderr } = await weir('run', await write('flow.json', gated));
    expect([code, stderr]).toEqual([4, expect.stringContaining(`weir runs approve ${runIdIn(stderr)} gate --`)]);
    expect(await weir('runs', 'approve', runIdIn(stderr), 'gate')).toMatchObject({ code: 0, stdout: 'The draft\n' });
  });

  it('names every missing or unknown input', async () => {
    const { weir, write } = await open();
    const file = await write('flow.json', flow({ pass: node('CONTROL_NOOP') }, { inputs: { topic: 'text' } }));
    const { code, stderr } = await weir('run', file, '--input', 'topik=x');
    expect([code, stderr]).toEqual([
      2,
      expect.stringMatching(/^.*"topik" does not exist.*\n.*"topic" \(text\) is required.\n$/),
    ]);
  });
});

describe('weir run in its own process', () => {
  it("leaves the folder's other unfinished runs alone, and offers no sign-in", async () => {
    const { weir, start, write } = await inProcess();
    const model = setting.provider.model({ hold: true }, { text: 'Paid again' });
    const crashed = start('run', await write('flow.json', asking(model.ref)));
    await Promise.all([model.call(), crashed.shows('ask started')]);
    crashed.child.kill('SIGKILL');
    const id = runIdIn((await crashed.ended).stderr);

    const { code, stdout, stderr } = await weir(
      'run',
      await write('other.json', asking(setting.provider.model({ text: 'Other' }).ref)),
    );
    expect([code, stdout]).toEqual([0, 'Other\n']);
    expect(stderr).not.toMatch(/sign.in/i);
    expect(await weir('runs', 'watch', id)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('No process is at work'),
    });
    expect(await weir('runs', 'cancel', id)).toMatchObject({ code: 0, stdout: `${id} CANCELED\n` });
    expect(model.calls).toHaveLength(1);
  });

  it('suggests --server where a server has the folder', async () => {
    const { weir, write } = await openFolder(['--data', setting.weir.dataDir]);
    expect(await weir('run', await write('flow.json', gated))).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/Another Weir.*--server/s),
    });
  });
});

describe('a command on a server', () => {
  it('follows its run through a restart, and prints a large output whole', async () => {
    const { start, write } = await onServer();
    const text = 'long '.repeat(100_000).trim();
    const model = setting.provider.model({ hold: true }, { chunks: [text] });
    const command = start('run', await write('flow.json', asking(model.ref)));
    await Promise.all([model.call(), command.shows('ask started')]);
    await setting.weir.restart();
    const { code, stdout, stderr } = await command.ended;
    expect([code, stdout === `${text}\n`, stderr.match(/ask started/g)?.length]).toEqual([0, true, 1]);
  });

  it('watches until someone else ends the run, and exits 3 if they cancel it', async () => {
    const id = await setting.weir.start(gated);
    const command = (await onServer()).start('runs', 'watch', id);
    await command.shows('waits for approval');
    await setting.weir.post(`/runs/${id}/cancel`);
    expect((await command.ended).code).toBe(3);
  });

  it.each([
    ['', 'Set WEIR_API_KEY'],
    ['not-the-right-key-at-all', 'does not accept the key'],
  ])('explains the key "%s"', async (WEIR_API_KEY, cause) => {
    const { weir } = await openFolder(['--server', setting.weir.url], { WEIR_API_KEY });
    expect(await weir('runs', 'list')).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  });
});

describe.skipIf(!hasTerminal)('weir run at a terminal', () => {
  it.each([
    ['maybe\ny\n', 0, 'COMPLETED after'],
    ['n\n', 0, 'SKIPPED after'],
    ['\x03', 130, 'CANCELED after'],
    ['\x04', 4, 'weir runs approve'],
  ])('shows what is to be approved, and takes the keys %j', async (keys, code, outcome) => {
    const { atTerminal, write } = await onServer();
    const command = atTerminal('run', await write('flow.json', gated));
    await command.shows('The draft\r\n\r\ngate: Send it? [y/n]');
    command.child.stdin.write(keys);
    expect(await command.ended).toMatchObject({ code, stdout: expect.stringContaining(outcome) });
  });

  it("shows streamed text as it comes, and none of a model's escapes", async () => {
    const { atTerminal, write } = await onServer();
    const model = setting.provider.model({ chunks: ['\x1b]52;c;aGk=\x07\x1b[2J\x9b5m', 'so far'], end: 'hold' });
    const command = atTerminal('run', await write('flow.json', asking(model.ref)));
    await command.shows('so far”');
    (await model.call()).release();
    const { code, stdout } = await command.ended;
    expect(code).toBe(0);
    expect(stdout.replaceAll('\r\x1b[K', '').replaceAll('\r\n', '')).not.toMatch(/\p{Cc}/u);
  });
});
