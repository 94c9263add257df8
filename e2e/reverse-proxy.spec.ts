import { printedLink } from '../apps/api/src/accounts/testing/sign-in.ts';
import { flow, node } from '../packages/core/src/testing/flow.ts';
import { startReverseProxy } from './support/reverse-proxy.ts';
import { test as base, expect, SIGNED_OUT } from './support/test.ts';

for (const keepsHost of [true, false]) {
  const test = base.extend<{ gateway: Awaited<ReturnType<typeof startReverseProxy>> }>({
    storageState: SIGNED_OUT,
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
    async gateway({}, use) {
      const gateway = await startReverseProxy({ keepsHost });
      await use(gateway);
      gateway.close();
    },
    // Browsers send every name under localhost to loopback, and Weir treats it as any other name.
    weirOptions: ({ gateway }, use) => use({ env: { WEIR_PUBLIC_URL: `http://weir.localhost:${gateway.port}` } }),
  });

  test(`signs in and follows a run through a proxy that ${keepsHost ? 'keeps' : 'rewrites'} Host`, async ({
    page,
    gateway,
    weir,
  }) => {
    gateway.target = weir.url = /listens on (\S+)/.exec(weir.output)?.[1] ?? '';
    await page.goto(printedLink(weir.output));
    await expect(page.getByRole('heading', { name: 'Workflows', exact: true })).toBeVisible();
    await page.goto(`http://weir.localhost:${gateway.port}/runs`);
    await expect.poll(() => gateway.upgrades).toBeGreaterThan(0);

    // The console learns of the run over the WebSocket.
    const id = await weir.start({ ...flow({ gate: node('CONTROL_NOOP', { approval: 'Go on?' }) }), name: 'Proxied' });
    await expect(page.getByText('Proxied').filter({ visible: true }).first()).toBeVisible();

    // The run goes on only once the page has seen its question, so the events cannot have been held back.
    const types = await page.evaluate(
      (run) =>
        new Promise((ended) => {
          const seen: string[] = [];
          new EventSource(`${run}/events`).onmessage = ({ data }) => {
            const { type } = JSON.parse(data);
            seen.push(type);
            const yes = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"approve":true}' };
            if (type === 'NODE_WAITING') void fetch(`${run}/nodes/gate/approval`, yes);
            if (type === 'COMPLETED') ended(seen);
          };
        }),
      `/api/v1/runs/${id}`,
    );
    expect(types).toEqual(expect.arrayContaining(['STARTED', 'NODE_WAITING', 'NODE_COMPLETED', 'COMPLETED']));
  });
}
