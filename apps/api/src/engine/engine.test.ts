import { flow, node } from '@weir/core/testing';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { useWeir } from '../testing/use-weir.ts';
import { openWeir, type Weir } from '../weir.ts';
import { Engine } from './engine.ts';

describe.skipIf(process.env.WEIR_TEST_POSTGRES_URL)('a cancel for a run that a dead server left', () => {
  const t = useWeir();
  const runs = [];
  let weir: Weir;

  beforeAll(async () => {
    for (let count = 0; count < 2; count++) {
      const [clip, chat] = [t.provider.videoModel({ task: 'processing' }), t.provider.model({ hold: true })];
      const id = await t.weir.start(
        flow({
          film: node('AI_VIDEO', { model: clip.ref, prompt: 'A river.' }),
          write: node('AI_GENERATE', { model: chat.ref, prompt: 'Go.' }),
        }),
      );
      await Promise.all([t.weir.event(id, 'NODE_EXTERNAL_SUBMITTED'), chat.call()]);
      runs.push({ id, task: clip.calls[0].task });
    }
    await t.weir.stop('SIGKILL');
    weir = await openWeir({ data: t.weir.dataDir, config: t.weir.configFile });
  });
  afterAll(() => weir?.close());

  test('reaches the provider even if it comes while the run is being loaded', async () => {
    const [{ id, task }] = runs;
    const engine = new Engine(weir);
    const [host] = await Promise.all([engine.take(id), engine.take(id, { type: 'cancel' })]);
    await host.finished;
    expect([task.status, await weir.jobs.openOf(id)]).toEqual(['canceled', []]);
  });

  test('is refused by an engine that is stopping, and not dropped in silence', async () => {
    const [, { id }] = runs;
    const engine = new Engine(weir);
    const cancel = () => engine.take(id, { type: 'cancel' }).then(() => 'accepted', String);
    const [whileLoading] = await Promise.all([cancel(), engine.stop()]);
    const { epoch } = await weir.history.record(id);
    expect([whileLoading, await cancel()]).toEqual(new Array(2).fill(expect.stringContaining('stopping')));
    expect(await weir.history.record(id)).toMatchObject({ status: 'RUNNING', epoch });
  });
});
