// Runs a second on PostgreSQL with one worker and with two, what a run costs the database, and how soon a dead worker
// is replaced. It starts a PostgreSQL of its own, so that must be installed.
import { readFileSync } from 'node:fs';
import { queryOnce, startPostgres } from '../apps/api/src/cluster/testing/postgres.ts';
import { flow, inParallel, node, perSecond, report, runnerFor, timeMs, withWeir } from './support/measure.mjs';
import { chain } from './support/shapes.mjs';

const SAMPLE_RUNS = 1000;
const postgres = await startPostgres();

/** The CPU time of PostgreSQL's live processes, and the bytes that it has written and keeps. Linux only. */
async function databaseUse() {
  const processes = await queryOnce(postgres.url, 'select pid from pg_stat_activity where pid <> pg_backend_pid()');
  const cpuMs = processes.reduce(
    (sum, { pid }) => sum + Number.parseInt(readFileSync(`/proc/${pid}/schedstat`), 10) / 1e6,
    0,
  );
  const [bytes] = await queryOnce(
    postgres.url,
    "select pg_current_wal_lsn() - '0/0' as wal, pg_database_size('postgres') as kept",
  );
  return { cpuMs, wal: Number(bytes.wal), kept: Number(bytes.kept) };
}

async function measure(weir, provider, workers) {
  const chainOfTen = await runnerFor(weir, chain(10));
  for (const label of ['one worker', 'two workers']) {
    workers.push(await weir.sibling({ worker: true }));
    report(`10-node runs, 50 in flight, ${label}`, await perSecond(() => chainOfTen({ value: 1 }), 600), 'runs/s');
  }

  const ask = {
    make: () => node('AI_GENERATE', { model: 'chat/scripted', prompt: 'Go.' }),
    input: 'after',
    output: 'text',
  };
  const shapes = { '10 NOOPs': chainOfTen, '3 model calls': await runnerFor(weir, chain(3, ask)) };
  for (const [name, run] of process.platform === 'linux' ? Object.entries(shapes) : []) {
    const before = await databaseUse();
    await inParallel(SAMPLE_RUNS, 50, () => run({ value: 1 }));
    const after = await databaseUse();
    const each = (key) => (after[key] - before[key]) / SAMPLE_RUNS;
    const bytes = `${(each('wal') / 1000).toFixed(1)} kB of WAL, ${(each('kept') / 1000).toFixed(1)} kB kept`;
    report(`PostgreSQL's CPU for a run of ${name}`, each('cpuMs'), 'ms', bytes);
  }

  await workers[0].stop();
  const model = provider.model({ hold: true }, {});
  await weir.start(flow({ ask: node('AI_GENERATE', { model: model.ref, prompt: 'Go.' }) }));
  await model.call();
  await workers[0].boot();
  await workers[1].stop('SIGKILL');
  report('From kill -9 of a worker to its call being made again', (await timeMs(() => model.call(1))) / 1000, 's');
}

const workers = [];
await withWeir(
  (weir, provider) =>
    measure(weir, provider, workers).finally(() => Promise.all(workers.map((worker) => worker.stop('SIGKILL')))),
  {
    env: { WEIR_DATABASE_URL: postgres.url },
    flags: ['--no-worker'],
  },
).finally(() => postgres.close());
