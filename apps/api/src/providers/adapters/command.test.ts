import { existsSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { isInstalled, isRunning } from '../../testing/programs.ts';
import { joinAudio } from '../audio/join-audio.ts';
import { testConnection } from '../check-connection.ts';
import { connectionSchema } from '../connection.ts';
import { splitSpeech } from '../split-text.ts';
import { ask, connect, failureOf, fileOf, KEY, newCall } from '../testing/helpers.ts';

const script = (code, args = [], rest = {}) =>
  connect({ type: 'command', capability: 'text', command: [process.execPath, '-e', code, '--', ...args], ...rest });

const ECHO = 'process.stdin.pipe(process.stdout)';

test("users' text goes to standard input as it is, and comes back in deltas", async () => {
  const prompt = '--help $(date) "quoted" {output} 你好';
  const deltas = [];
  const call = newCall();
  const { text } = await script(ECHO);
  const result = await text.generate(ask(`${prompt}\n`, { onDelta: (delta) => deltas.push(delta) }), call);
  expect([result.text, deltas.join('')]).toEqual([prompt, prompt]);
  expect(call.exchanges).toMatchObject([{ pid: expect.any(Number), response: { exitCode: 0 } }]);
  expect(call.exchanges[0].request.argv.join(' ')).not.toContain('--help');
});

test('{input} and {output} are files that are gone afterwards', async () => {
  const { text } = await script('fs.copyFileSync(...process.argv.slice(1))', ['{input}', '{output}']);
  const call = newCall();
  const result = await text.generate(ask('Hi', { system: 'Be brief', schema: { type: 'integer' } }), call);
  expect(result.text).toMatch(/^Be brief\n.*"integer".*\nHi$/s);
  expect(existsSync(call.exchanges[0].request.argv.at(-1))).toBe(false);
});

test('a setting fills its placeholder only as a plain name', async () => {
  const { text } = await script('console.log(process.argv.slice(1).join())', ['{model}', '--seed={seed=1}']);
  expect((await text.generate(ask('Hi', { model: 'qwen3:8b' }), newCall())).text).toBe('qwen3:8b,--seed=1');
  for (const model of ['--help', '-v', '../other', 'two words', '@file', '']) {
    const call = newCall();
    expect((await failureOf(text.generate(ask('Hi', { model }), call))).message).toContain('cannot be given');
    expect(call.exchanges).toEqual([]);
  }
});

test('only the listed models are run, when there is a list', async () => {
  const { text } = await script('console.log(process.argv[1])', ['{model}'], { models: ['maker/small'] });
  expect((await text.generate(ask('Hi', { model: 'maker/small' }), newCall())).text).toBe('maker/small');
  expect((await failureOf(text.generate(ask('Hi'), newCall()))).message).toContain('maker/small');
});

test("the program sees its own variables and none of Weir's", async () => {
  vi.stubEnv('WEIR_API_KEY', 'admin-key');
  vi.stubEnv('OPENAI_API_KEY', 'provider-key');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { text } = await script('console.log(JSON.stringify(process.env))', [], { env: { AGENT_TOKEN: KEY } });
  const call = newCall();
  const env = JSON.parse((await text.generate(ask('Hi'), call)).text);
  expect([env.AGENT_TOKEN, env.WEIR_API_KEY, env.OPENAI_API_KEY]).toEqual([KEY, undefined, undefined]);
  expect(JSON.stringify(call.exchanges)).not.toContain(KEY);
});

test.each([
  ['console.error("Not signed in"); process.exit(2)', [], 'fatal', 'code 2: Not signed in'],
  ['process.exit(75)', [], 'transient', 'code 75'],
  ['', ['{output}'], 'fatal', 'without writing {output}'],
  ['', ['{seed}'], 'fatal', 'needs {seed}'],
])('%j with %j fails', async (code, args, remedy, words) => {
  const failure = await failureOf((await script(code, args)).text.generate(ask('x'.repeat(1e6)), newCall()));
  expect(failure).toMatchObject({ remedy, message: expect.stringContaining(words) });
});

test('a missing program is named by the call and by the connection test', async () => {
  const connection = { type: 'command', capability: 'text', command: ['weir-no-such-program'] };
  const words = expect.stringContaining('"weir-no-such-program" cannot be started');
  expect((await failureOf((await connect(connection)).text.generate(ask('Hi'), newCall()))).message).toEqual(words);
  expect(await testConnection(connectionSchema.parse(connection))).toMatchObject({ ok: false, message: words });
  const installed = connectionSchema.parse({ ...connection, command: [process.execPath] });
  expect(await testConnection(installed)).toEqual({ ok: true, models: [{ id: 'default', capabilities: ['text'] }] });
});

const startChild = (detached) =>
  `const child = child_process.spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)'],
    { detached: ${detached}, stdio: 'inherit' });
   console.log(String(child.pid));`;

test.runIf(isInstalled('ps')).each([false, true])(
  'an abort ends the program and its child (detached: %s)',
  async (detached) => {
    const call = newCall();
    let childPid;
    const onDelta = (delta) => {
      childPid = delta;
      call.abort();
    };
    await expect((await script(startChild(detached))).text.generate(ask('Hi', { onDelta }), call)).rejects.toThrow(
      'aborted',
    );
    await expect.poll(() => [childPid, call.exchanges[0].pid].filter(isRunning)).toEqual([]);
  },
);

test.runIf(isInstalled('ps'))('a child left behind does not hold the call open', async () => {
  const { text } = await (await script(`${startChild(false)} child.unref();`)).text.generate(ask('Hi'), newCall());
  await expect.poll(() => isRunning(text)).toBe(false);
});

test.runIf(isInstalled('flite') && isInstalled('pocketsphinx_continuous'))(
  'speech from flite, made in parts and joined, is understood by pocketsphinx',
  async () => {
    const { speech } = await connect({
      type: 'command',
      capability: 'speech',
      command: ['flite', '-voice', '{voice=rms}', '-f', '{input}', '-o', '{output}'],
      maxCharacters: 40,
    });
    const { transcript } = await connect({
      type: 'command',
      capability: 'transcript',
      command: ['pocketsphinx_continuous', '-infile', '{input}'],
    });
    const parts = [];
    for (const text of splitSpeech('Good morning to the people. The water is very cold today.', speech.maxCharacters)) {
      parts.push((await speech.speak({ model: 'default', text }, newCall())).bytes);
    }
    expect(parts).toHaveLength(2);
    const audio = fileOf({ bytes: joinAudio(parts), mime: 'audio/wav' });
    expect((await transcript.transcribe({ model: 'default', audio }, newCall())).text).toMatch(
      /morning.*water.*today/s,
    );
  },
);
