// What 1,000 outside tasks that wait at their provider cost other work, on a connection with the usual 16 slots.
// An idle server takes turns with the busy one, so that the machine's own noise falls on both.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  flow,
  inParallel,
  memoryMb,
  node,
  percentile,
  range,
  report,
  runnerFor,
  timeMs,
  withWeir,
} from './support/measure.mjs';

const TASKS = 1000;
/** Polls start close together and reach their longest gap within this time. */
const SETTLE_MS = 20_000;

const film = (model) => flow({ film: node('AI_VIDEO', { model: model.ref, prompt: 'A weir.' }) });
const ask = flow({ ask: node('AI_GENERATE', { model: 'chat/any', prompt: 'Go.' }) });

/** The first half of the calls is the warm-up. */
async function compare(label, calls, runners) {
  const times = [[], []];
  for (const _ of range(2 * calls)) for (const side of [0, 1]) times[side].push(await timeMs(runners[side]));
  for (const [name, share] of Object.entries({ median: 0.5, p95: 0.95 })) {
    const [idleMs, busyMs] = times.map((all) => percentile(all.slice(calls), share));
    report(`${label}, 1,000 waiting: ${name}`, busyMs, 'ms', `${idleMs.toFixed(1)} ms with none`);
  }
}

async function measure(idle, idleProvider, busy, provider) {
  const slow = provider.videoModel({ task: 'processing' });
  const ids = [];
  await inParallel(TASKS, 50, async () => ids.push(await busy.start(film(slow))));
  await slow.call(TASKS - 1);
  await sleep(SETTLE_MS);

  await compare('A run with one model call', 500, [await runnerFor(idle, ask), await runnerFor(busy, ask)]);
  await compare('A new task on their connection', 20, [
    await runnerFor(idle, film(idleProvider.videoModel())),
    await runnerFor(busy, film(provider.videoModel())),
  ]);
  report('Memory, 1,000 waiting', memoryMb(busy), 'MB', `${Math.round(memoryMb(idle))} MB with none`);

  for (const { task } of slow.calls) task.status = 'succeeded';
  await inParallel(TASKS, 20, async (index) => {
    const { id, status } = await busy.ended(ids[index]);
    if (status !== 'COMPLETED') throw new Error(`The run ${id} did not complete.`);
  });
  if (slow.calls.length !== TASKS) throw new Error('A task was submitted twice.');
}

await withWeir((...idle) => withWeir((...busy) => measure(...idle, ...busy)));
