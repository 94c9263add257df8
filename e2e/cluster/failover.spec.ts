import { flow, node } from '@weir/core/testing';
import { startPostgres } from '../../apps/api/src/cluster/testing/postgres.ts';
import { startReverseProxy } from '../support/reverse-proxy.ts';
import { test as base, expect } from '../support/test.ts';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  async weirOptions({}, use) {
    const postgres = await startPostgres();
    await use({ env: { WEIR_DATABASE_URL: postgres.url }, flags: ['--no-worker'] });
    postgres.close();
  },
});

test('a browser whose server dies goes on watching at another', async ({ page, weir, provider }) => {
  const [doomed, worker] = await Promise.all([
    weir.sibling({ flags: ['--no-worker'] }),
    weir.sibling({ worker: true }),
  ]);
  const balancer = await startReverseProxy({ keepsHost: true });
  try {
    const model = provider.model({ chunks: ['Before ', 'the cut.'], end: 'hold' });
    const id = await weir.start(
      flow({ talk: node('AI_STREAM', { model: model.ref, prompt: 'Go.' }) }, { outputs: { said: 'talk.text' } }),
    );
    balancer.target = doomed.url;
    await page.goto(`http://127.0.0.1:${balancer.port}/runs/${id}`);
    await expect(page.locator('.react-flow__node[data-id="talk"]')).toContainText('Before the cut.');
    await page.waitForLoadState('networkidle');

    balancer.target = weir.url;
    await doomed.stop('SIGKILL');
    model.calls[0]?.release();
    await expect(page.locator('header span[data-status]')).toContainText('Completed');
    const { length } = await weir.events(id);
    await expect(page.getByText(`Event ${length} of ${length}`)).toBeVisible();
    expect(model.calls).toHaveLength(1);
  } finally {
    balancer.close();
    await Promise.all([doomed.stop('SIGKILL'), worker.stop('SIGKILL')]);
  }
});
