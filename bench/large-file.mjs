// A 1 GB file through upload, three nodes and download: how much more memory the server needs for it.
import { createHash, randomBytes } from 'node:crypto';
import { flow, memoryMb, node, range, report, runnerFor, timeMs, withWeir } from './support/measure.mjs';

const MEGABYTES = 1024;
const SAMPLE_MS = 100;

const workflow = flow(
  {
    a: node('CONTROL_NOOP'),
    b: node('CONTROL_BRANCH', { cases: [{ name: 'any', when: 'value.size > 0' }] }),
    c: node('CONTROL_NOOP'),
  },
  {
    inputs: { file: 'file' },
    wires: ['$inputs.file -> a.value', 'a.value -> b.value', 'b.any -> c.value'],
    outputs: { file: 'c.value' },
  },
);

await withWeir(async (weir) => {
  const run = await runnerFor(weir, workflow);

  async function roundTrip(megabytes) {
    const [sent, received] = [createHash('sha256'), createHash('sha256')];
    const block = randomBytes(1024 * 1024);
    async function* blocks() {
      for (const _ of range(megabytes)) {
        sent.update(block);
        yield block;
      }
    }
    const { outputs } = await run({ file: await weir.upload('large.bin', blocks()) });
    for await (const chunk of (await weir.fetch(`/artifacts/${outputs.file.id}`)).body) received.update(chunk);
    if (!sent.digest().equals(received.digest())) throw new Error('The file came back changed.');
  }

  // What is loaded on first use is needed for a file of any size.
  await roundTrip(1);
  const beforeMb = memoryMb(weir);
  let peakMb = beforeMb;
  const sampler = setInterval(() => {
    peakMb = Math.max(peakMb, memoryMb(weir));
  }, SAMPLE_MS);
  const ms = await timeMs(() => roundTrip(MEGABYTES)).finally(() => clearInterval(sampler));
  report('1 GB file: upload, three nodes and download', ms / 1000, 's');
  report('Extra memory at its peak', peakMb - beforeMb, 'MB');
});
