import { flow, node } from '@weir/core/testing';
import { expect, test } from 'vitest';
import { isInstalled, isRunning } from '../testing/programs.ts';
import { useWeir } from '../testing/use-weir.ts';

const STARTS_A_CHILD = `
  const child = child_process.spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)'], { stdio: 'inherit' });
  console.log('child', child.pid, 'is started, and this line is long enough to be sent at once');`;

const command = (capability, ...command) => ({ type: 'command', capability, command });
const server = useWeir(() => ({
  config: {
    connections: {
      slow: command('text', process.execPath, '-e', STARTS_A_CHILD),
      say: {
        ...command('speech', 'flite', '-voice', '{voice=slt}', '-f', '{input}', '-o', '{output}'),
        maxCharacters: 40,
      },
      hear: command('transcript', 'pocketsphinx_continuous', '-infile', '{input}'),
    },
    defaults: { speech: 'say/default', transcript: 'hear/default' },
  },
}));

test.runIf(isInstalled('ps'))("a running command's job shows its PID, and a cancel ends its process tree", async () => {
  const { weir } = server;
  const id = await weir.start(flow({ ask: node('AI_STREAM', { model: 'slow/default', prompt: 'Hi' }) }));
  let child = '';
  for await (const { delta } of weir.follow(id)) {
    child = delta?.match(/child (\d+)/)?.[1];
    if (child) break;
  }
  const [job] = await weir.jobs(id);
  const pids = [job.exchanges[0].pid, child];
  expect([job.status, ...pids.map(isRunning)]).toEqual(['RUNNING', true, true]);

  await weir.post(`/runs/${id}/cancel`);
  await expect.poll(() => pids.filter(isRunning)).toEqual([]);
  expect(await weir.jobs(id)).toMatchObject([{ status: 'CANCELED', exchanges: [{ pid: pids[0] }] }]);
});

test.runIf(isInstalled('ps'))('a timeout ends the command', async () => {
  const ask = node(
    'AI_GENERATE',
    { model: 'slow/default', prompt: 'Hi' },
    { timeoutMs: 1500, retry: { transientAttempts: 1 } },
  );
  const run = await server.weir.run(flow({ ask }));
  const [job] = await server.weir.jobs(run.id);
  expect([run.error.code, job.status]).toEqual(['TIMEOUT', 'TIMEOUT']);
  await expect.poll(() => isRunning(job.exchanges[0].pid)).toBe(false);
});

test.runIf(isInstalled('flite') && isInstalled('pocketsphinx_continuous'))(
  'a workflow speaks through flite, in two parts, and pocketsphinx hears the words',
  async () => {
    const speak = node('AI_TTS', { voice: 'rms', text: 'Good morning to the people. The water is very cold today.' });
    const run = await server.weir.run(
      flow(
        { speak, listen: node('AI_STT') },
        { wires: ['speak.audio -> listen.audio'], outputs: { heard: 'listen.text' } },
      ),
    );
    expect(run.outputs.heard).toMatch(/morning.*water.*today/s);
    expect((await server.weir.jobs(run.id)).map(({ model, costUsd }) => [model, costUsd])).toEqual([
      ['say/default', null],
      ['say/default', null],
      ['hear/default', null],
    ]);
  },
);
