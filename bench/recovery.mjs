// A restart with 10,000 unfinished runs: how soon the server answers, and how soon they are done.
import { flow, inParallel, node, report, timeMs, withWeir } from './support/measure.mjs';

const RUNS = 10_000;

await withWeir(async (weir, provider) => {
  let hold = true;
  const model = provider.model(() => ({ hold }));
  const { id } = await weir.post('/workflows', {
    workflow: flow({ ask: node('AI_GENERATE', { model: model.ref, prompt: 'Go.' }) }),
  });
  const ids = [];
  await inParallel(RUNS, 50, async () => ids.push((await weir.post('/runs', { workflowId: id })).id));
  await weir.stop('SIGKILL');
  hold = false;

  report(
    'Restart to ready, 10,000 unfinished runs',
    await timeMs(() => weir.boot().then(() => fetch(`${weir.url}/api/health`))),
    'ms',
  );
  report('Then until all of them have ended', (await timeMs(() => weir.ended(ids.toSorted().at(-1)))) / 1000, 's');
  await inParallel(RUNS, 20, async (index) => {
    if ((await weir.events(ids[index])).at(-1).type !== 'COMPLETED')
      throw new Error(`The run ${ids[index]} did not complete.`);
  });
});
