// How quickly the console answers, and how quickly runs are deleted, with 100,000 runs stored.
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { v7 as uuid } from 'uuid';
import { flow, medianMs, node, percentile, range, report, timeMs, withWeir } from './support/measure.mjs';

const RUNS = Number(process.argv.find((arg) => arg.startsWith('--runs='))?.slice(7) ?? 100_000);
const DAY_MS = 86_400_000;
const DAYS = 30;
const WORKFLOWS = 8;

/** Real runs, each with one call to a model: for each workflow one that completed, one that failed and a dry one. */
async function makeSamples(weir, provider) {
  const samples = [];
  for (const index of range(WORKFLOWS)) {
    const model = provider.model({ text: 'A reply of some length. '.repeat(20) }, { status: 400 }).ref;
    const workflow = flow(
      { write: node('AI_GENERATE', { model, prompt: 'Write.' }) },
      { outputs: { text: 'write.text' } },
    );
    const { id: workflowId } = await weir.post('/workflows', {
      workflow: { ...workflow, name: `Workflow ${index + 1}` },
    });
    const run = (dryRun) => weir.post('/runs', { workflowId, dryRun, wait: true });
    samples.push({ workflowId, completed: await run(false), failed: await run(false), dry: await run(true) });
  }
  return samples;
}

/** Copies the samples, with their inputs, logs and jobs, evenly over the last 30 days. Gives the copies' ids. */
function storeCopies(dataDir, samples) {
  const db = new Database(join(dataDir, 'weir.sqlite'));
  const copier = (table, key, changes) => {
    const columns = db.pragma(`table_info(${table})`).map(({ name }) => changes[name] ?? `"${name}"`);
    return db.prepare(`insert into ${table} select ${columns} from ${table} where ${key} = @sample`);
  };
  const times = { created_at: '@at', started_at: '@at', ended_at: '@at + @tookMs', cost_usd: '0.002' };
  const copiers = [
    copier('runs', 'id', { id: '@id', retry_of: '@retryOf', ...times }),
    copier('run_inputs', 'run_id', { run_id: '@id' }),
    copier('run_events', 'run_id', { run_id: '@id' }),
    copier('jobs', 'run_id', { id: '@id', run_id: '@id', ...times }),
  ];
  const ids = [];
  const since = Date.now() - DAYS * DAY_MS;
  db.transaction(() => {
    for (const index of range(RUNS)) {
      const at = Math.floor(since + (index * DAYS * DAY_MS) / RUNS);
      // The first workflow has most of the runs. One run in ten fails and is retried by the next; one in fifty is dry.
      const { completed, failed, dry } = samples[index % 3 === 0 ? (index / 3) % WORKFLOWS : 0];
      const sample = index % 10 === 0 ? failed : index % 50 === 7 ? dry : completed;
      const retryOf = index % 10 === 1 ? ids.at(-1) : null;
      ids.push(uuid({ msecs: at }));
      for (const copy of copiers)
        copy.run({ sample: sample.id, id: ids.at(-1), at, retryOf, tookMs: 800 + (index % 700) });
    }
  })();
  db.close();
  return ids;
}

await withWeir(async (weir, provider) => {
  const samples = await makeSamples(weir, provider);
  await weir.stop();
  const ids = storeCopies(weir.dataDir, samples);
  await weir.boot();

  const now = Date.now();
  const [busiest] = samples.map(({ workflowId }) => workflowId);
  const measure = async (label, work) =>
    report(`${RUNS.toLocaleString('en')} runs: ${label}`, await medianMs(work, { calls: 9, warmUpMs: 0 }), 'ms');
  const filters = {
    'the first page': '',
    'the last page': `cursor=${ids[50]}`,
    'by state': 'status=FAILED,CANCELED',
    'by workflow': `workflowId=${samples.at(-1).workflowId}`,
    'by time': `since=${now - 20 * DAY_MS}&until=${now - 19 * DAY_MS}`,
    'dry runs': 'dryRun=true',
    'by whole id': `search=${ids[0]}`,
    'by the tail of an id': `search=${ids[0].slice(-8)}`,
    'by one character of an id': 'search=0',
    'needs you': 'needsYou=true',
    'state and workflow, no match': `status=SKIPPED&workflowId=${busiest}`,
    'state and dry, no match': 'status=FAILED&dryRun=true',
    'every filter at once, no match': `status=COMPLETED,FAILED&workflowId=${busiest}&dryRun=false&search=ffffffff&since=0`,
  };
  for (const [label, query] of Object.entries(filters)) await measure(label, () => weir.get(`/runs?${query}`));

  async function query(path, input) {
    const search = input ? `?${new URLSearchParams({ input: JSON.stringify(input) })}` : '';
    const reply = await fetch(`${weir.url}/trpc/${path}${search}`, {
      headers: { authorization: `Bearer ${weir.key}` },
    });
    if (!reply.ok) throw new Error(await reply.text());
    return reply.json();
  }
  const edges = (stepMs, periods) => range(periods + 1).map((index) => now - (periods - index) * stepMs);
  await measure('the counts above the list', () => query('runs.counts'));
  for (const by of ['workflow', 'model']) {
    const overview = (stepMs, periods) => () =>
      query('runs.overview', { edges: edges(stepMs, periods), by, dryRun: false });
    await measure(`overview of a day, by ${by}`, overview(DAY_MS / 24, 24));
    await measure(`overview of all of them, by ${by}`, overview(DAY_MS, DAYS));
  }

  const days = 10;
  const waits = [];
  const deletingMs = await timeMs(async () => {
    await weir.call('PUT', '/retention', { days });
    const expired = `/runs?limit=1&until=${now - days * DAY_MS - 60_000}`;
    while ((await weir.get(expired)).runs.length > 0) {
      waits.push(await timeMs(() => weir.post('/runs', { workflowId: busiest, dryRun: true, wait: true })));
    }
  });
  report('Deleting by age', (1000 * RUNS * (1 - days / DAYS)) / deletingMs, 'runs/s');
  report('A one-node run meanwhile, 99th percentile', percentile(waits, 0.99), 'ms');
});
