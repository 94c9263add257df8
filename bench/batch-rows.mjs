// A batch of 10,000 rows and one of 100,000: whether time grows in step with the rows, and memory not at all.
import { setTimeout as sleep } from 'node:timers/promises';
import { flow, memoryMb, node, percentile, report, runnerFor, timeMs, withWeir } from './support/measure.mjs';

const SAMPLE_EVERY_MS = 250;

const workflow = flow(
  { greet: node('TRANSFORM_TEMPLATE', { template: '{{ name }} has {{ count }}.' }) },
  {
    inputs: { name: 'text', count: 'number' },
    wires: ['$inputs.name -> greet.name', '$inputs.count -> greet.count'],
    outputs: { text: 'greet.text' },
  },
);

async function countLines(reply) {
  let lines = 0;
  for await (const bytes of reply.body) for (const byte of bytes) if (byte === 0x0a) lines++;
  return lines;
}

for (const rows of [10_000, 100_000]) {
  await withWeir(async (weir) => {
    const label = `${rows.toLocaleString('en')} rows:`;
    const runByHand = await runnerFor(weir, workflow);
    const csv = `name,count\n${Array.from({ length: rows }, (_, row) => `Customer number ${row},${row}\n`).join('')}`;
    const file = await weir.upload('rows.csv', csv, 'text/csv');
    let peakMb = 0;
    const sampling = setInterval(() => (peakMb = Math.max(peakMb, memoryMb(weir))), SAMPLE_EVERY_MS).unref();

    let batch;
    const checkMs = await timeMs(async () => (batch = await weir.post('/batches', { workflow, fileId: file.id })));
    const byHandMs = [];
    const runMs = await timeMs(async () => {
      while (batch.endedAt === null) {
        byHandMs.push(await timeMs(() => runByHand({ name: 'Ada', count: 1 })));
        await sleep(SAMPLE_EVERY_MS);
        batch = await weir.get(`/batches/${batch.id}`);
      }
    });
    if (batch.counts.COMPLETED !== rows) throw new Error(`The batch ended with ${JSON.stringify(batch.counts)}.`);
    const exportMs = await timeMs(async () => {
      const lines = await countLines(await weir.fetch(`/batches/${batch.id}/results?format=csv`));
      if (lines !== rows + 1) throw new Error(`The export has ${lines} lines.`);
    });
    clearInterval(sampling);

    report(`${label} checking the file`, checkMs / 1000, 's');
    report(`${label} running them`, (1000 * rows) / runMs, 'rows/s');
    report(`${label} a run started by hand meanwhile, median`, percentile(byHandMs, 0.5), 'ms');
    report(`${label} export as CSV`, exportMs / 1000, 's');
    report(`${label} the server's peak memory`, peakMb, 'MB');
  });
}
