// What 1,000 outside tasks that wait at their provider cost other work, on a connection with the usual 16 slots.
import { setTimeout as sleep } from 'node:timers/promises';
import { flow, inParallel, medianMs, memoryMb, node, report, runnerFor, withWeir } from './support/measure.mjs';

const TASKS = 1000;
/** Polls start close together and reach their longest gap within this time. */
const SETTLE_MS = 20_000;

await withWeir(async (weir, provider) => {
  const film = (model) => flow({ film: node('AI_VIDEO', { model: model.ref, prompt: 'A weir.' }) });
  const others = {
    'A run with one model call': [
      await runnerFor(weir, flow({ ask: node('AI_GENERATE', { model: 'chat/any', prompt: 'Go.' }) })),
      500,
    ],
    'A new task on the same connection': [await runnerFor(weir, film(provider.videoModel())), 9],
  };
  async function measure(when) {
    for (const [label, [run, calls]] of Object.entries(others)) {
      report(`${label}, ${when}`, await medianMs(run, { calls, warmUpMs: 3000 }), 'ms');
    }
    report(`Memory, ${when}`, memoryMb(weir), 'MB');
  }

  await measure('with none waiting');
  const slow = provider.videoModel({ task: 'processing' });
  const ids = [];
  await inParallel(TASKS, 50, async () => ids.push(await weir.start(film(slow))));
  await slow.call(TASKS - 1);
  await sleep(SETTLE_MS);
  await measure('with 1,000 waiting');

  for (const { task } of slow.calls) task.status = 'succeeded';
  await inParallel(TASKS, 20, async (index) => {
    if ((await weir.ended(ids[index])).status !== 'COMPLETED')
      throw new Error(`The run ${ids[index]} did not complete.`);
  });
  if (slow.calls.length !== TASKS) throw new Error('A task was submitted twice.');
});
