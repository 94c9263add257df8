// The engine's own cost: nodes that do nothing, over HTTP, with a key, fsync and the whole event log.
import { setTimeout as sleep } from 'node:timers/promises';
import { measureLangGraph } from './support/langgraph.mjs';
import {
  medianMs,
  memoryMb,
  percentile,
  perSecond,
  range,
  report,
  runnerFor,
  timeMs,
  withWeir,
} from './support/measure.mjs';
import { chain, fan } from './support/shapes.mjs';

const peer = process.argv.includes('--langgraph') ? measureLangGraph() : undefined;

function compare(label, key, value, unit) {
  const ratio = peer && (unit === 'ms' ? peer[key] / value : value / peer[key]);
  report(label, value, unit, peer && `LangGraph ${peer[key].toFixed(0)}, so ${ratio.toFixed(1)}x`);
}

await withWeir(async (weir) => {
  const runs = async (workflow) => {
    const run = await runnerFor(weir, workflow);
    return () => run({ value: Math.random() });
  };
  compare('Chain of 100', 'chain100', await medianMs(await runs(chain(100))), 'ms');
  compare('Fan-out of 100', 'fan100', await medianMs(await runs(fan(100))), 'ms');
  compare('10-node runs, 50 in flight', 'runsPerSecond', await perSecond(await runs(chain(10))), 'runs/s');
  compare('Chain of 1,000', 'chain1000', await medianMs(await runs(chain(1000))), 'ms');
  report('Chain of 10,000', await medianMs(await runs(chain(10_000)), { calls: 5 }), 'ms');

  const restarts = [];
  for (const _ of range(5)) {
    await weir.stop('SIGKILL');
    restarts.push(await timeMs(() => weir.boot().then(() => fetch(`${weir.url}/api/health`))));
  }
  report('Restart to ready', percentile(restarts, 0.5), 'ms');
  await sleep(10_000);
  report('Idle memory', memoryMb(weir), 'MB');
});
