// Memory under steady, mixed load. `--minutes=N` sets how long; the default is 20.
import { setTimeout as sleep } from 'node:timers/promises';
import { flow, memoryMb, node, percentile, range, report, withWeir } from './support/measure.mjs';

const minutes = Number(process.argv.find((arg) => arg.startsWith('--minutes='))?.split('=')[1] ?? 20);
const [CLIENTS, PAUSE_MS] = [5, 200];

const ask = node('AI_STREAM', { model: 'chat/scripted', prompt: 'Say a few words about {{ topic }}.' });
const workflow = flow(
  {
    a: ask,
    b: ask,
    first: node('CONTROL_MERGE', { policy: 'ANY', inputs: ['a', 'b'] }),
    count: node('TRANSFORM_SCRIPT', { inputs: { text: 'text' }, code: 'return text.length;' }),
  },
  {
    inputs: { topic: 'number' },
    wires: [
      '$inputs.topic -> a.topic',
      '$inputs.topic -> b.topic',
      'a.text -> first.a',
      'b.text -> first.b',
      'first.value -> count.text',
    ],
  },
);

await withWeir(async (weir, provider) => {
  const endAt = Date.now() + minutes * 60_000;
  let runs = 0;
  const clients = range(CLIENTS).map(async () => {
    while (Date.now() < endAt) {
      const { status } = await weir.ended(await weir.start(workflow, { inputs: { topic: runs++ } }));
      if (status !== 'COMPLETED') throw new Error(`A run ended ${status}.`);
      provider.calls.length = provider.requests.length = 0;
      await sleep(PAUSE_MS);
    }
  });
  const samples = [];
  while (Date.now() < endAt) samples.push(await sleep(2000).then(() => memoryMb(weir)));
  await Promise.all(clients);
  for (const quarter of range(4)) {
    const part = samples.slice((quarter * samples.length) / 4, ((quarter + 1) * samples.length) / 4);
    report(`Median memory in quarter ${quarter + 1} of ${minutes} minutes`, percentile(part, 0.5), 'MB');
  }
  report('Runs', runs);
});
