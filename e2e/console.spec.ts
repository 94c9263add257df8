import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { flow, node } from '@weir/core/testing';
import { expect, expectAccessible, test } from './support/test.ts';

const writes = (model: string, prompt = 'Describe a weir', kind = 'AI_GENERATE') =>
  flow(
    {
      write: node(kind, { model, prompt }, { retry: { backoffMs: 10 } }),
      frame: node('TRANSFORM_TEMPLATE', { template: '<{{ text }}>' }),
    },
    { wires: ['write.text -> frame.text'], outputs: { result: 'frame.text' } },
  );
const asks = flow({ ask: node('CONTROL_NOOP', { approval: 'Publish it?' }) });
const passes = flow({ pass: node('CONTROL_NOOP') });

const rowOf = (page: Page, id: string) => page.locator(`[data-run="${id}"]`);
const rows = (page: Page) => page.locator('[data-run]');
const statusOnPage = (page: Page) => page.locator('header span[data-status]');
const details = (page: Page) => page.getByRole('region', { name: 'Details' });

test.describe('with room for one run', () => {
  test.use({ weirOptions: { env: { WEIR_MAX_WORKING_RUNS: '1' } } });

  test('lists runs live, says what a queued one waits for, and cancels', async ({ page, weir, provider }) => {
    await page.goto('/runs');
    await expect(page.getByText('No runs yet')).toBeVisible();
    const model = provider.model({ hold: true });
    const first = await weir.start(writes(model.ref));
    const call = await model.call();
    const queued = [await weir.start(writes(model.ref)), await weir.start(writes(model.ref))] as const;
    await expect(rowOf(page, first)).toContainText('Running');
    await expect(rowOf(page, queued[1])).toContainText('Waits for a free place on the server, with 1 older run');
    await expectAccessible(page);

    await rowOf(page, first).getByRole('button', { name: 'Cancel run' }).click();
    await expect(rowOf(page, first)).toContainText('Canceled');
    await expect.poll(() => call.aborted).toBe(true);

    const next = await model.call(1);
    await page.getByRole('checkbox', { name: 'Select all runs on this page' }).check();
    await page.getByRole('region', { name: 'Selected runs' }).getByRole('button', { name: 'Cancel' }).click();
    await page.getByRole('dialog', { name: 'Cancel 2 runs?' }).getByRole('button', { name: 'Cancel runs' }).click();
    for (const id of queued) await expect(rowOf(page, id)).toContainText('Canceled');
    await expect.poll(() => next.aborted).toBe(true);
  });
});

test('finds a run by its id, keeps filters in the address, and deletes all that match', async ({ page, weir }) => {
  const { id } = await weir.run(passes);
  await Promise.all(Array.from({ length: 55 }, () => weir.run(passes, { dryRun: true })));
  await page.goto('/runs');
  await expect(rows(page)).toHaveCount(50);
  await page.getByRole('button', { name: 'Older' }).click();
  await expect(rows(page)).toHaveCount(6);

  for (const typed of [id.slice(-8), id, `${weir.url}/runs/${id}`]) {
    await page.getByRole('searchbox').fill('fffffffff');
    await expect(page.getByText('No run matches')).toBeVisible();
    await page.getByRole('searchbox').fill(typed);
    await expect(rows(page)).toHaveText([new RegExp(id.slice(-8))]);
  }
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await page.getByLabel('Dry or real').selectOption('Dry runs');
  await expect(page).toHaveURL('/runs?dryRun=true');
  await page.reload();
  await expect(rows(page).filter({ hasText: 'Dry run' })).toHaveCount(50);

  await page.getByRole('checkbox', { name: 'Select all runs on this page' }).check();
  await page.getByRole('button', { name: 'Select all that match' }).click();
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await page.getByRole('button', { name: 'Delete for good' }).click();
  await expect(page.getByText('No run matches')).toBeVisible();
  expect((await weir.get('/runs')).runs).toMatchObject([{ id }]);

  await page.getByRole('button', { name: 'Retention' }).click();
  await page.getByRole('switch', { name: 'Delete old runs automatically' }).check();
  await page.getByLabel('Days to keep').fill('30');
  await expect(page.getByText('No run is that old yet.')).toBeVisible();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect.poll(() => weir.get('/retention')).toEqual({ days: 30 });
});

test('empties "Needs you" as failures are retried and approvals given', async ({ page, weir, provider }) => {
  const failed = await weir.run(writes(provider.model({ status: 400, message: '<b>No quota</b>' }, {}).ref));
  const asking = await weir.start(asks);
  await weir.run(passes);
  await page.goto('/runs');
  await page.getByRole('tab', { name: 'Needs you 2' }).click();
  await expect(rows(page)).toHaveText([/Waits for your approval/, /<b>No quota<\/b>/]);

  await rowOf(page, failed.id).getByRole('button', { name: 'Retry run' }).click();
  await expect(rows(page)).toHaveCount(1);
  await rowOf(page, asking).getByRole('link').click();
  await details(page).getByRole('button', { name: 'Approve' }).click();
  await expect(statusOnPage(page)).toHaveText('Completed');
  await page.goBack();
  await expect(page.getByText('Nothing needs you')).toBeVisible();
});

test('replays a run from its log, and downloads its report', async ({ page, weir, provider }) => {
  const model = provider.model({ status: 503 }, { text: 'Still water' });
  const { id } = await weir.run(writes(model.ref));
  const events = await weir.events(id);
  await page.goto(`/runs/${id}`);
  const outputs = details(page).getByRole('region', { name: 'Outputs' });
  await expect(outputs).toContainText('Still water');
  for (const phase of ['failed', 'backoff']) await expect(page.locator(`[data-phase=${phase}]`)).toHaveCount(1);
  await expectAccessible(page);

  const onCanvas = page.locator('.react-flow');
  const position = page.getByRole('slider', { name: 'Position in the run' });
  await position.fill(String(events.find(({ type }) => type === 'NODE_RETRYING').seq));
  await expect(statusOnPage(page)).toHaveText('Running');
  await expect(onCanvas).toContainText('attempt 2 of 5');
  await expect(outputs).not.toContainText('Still water');

  await page.getByRole('tab', { name: 'Events' }).click();
  await page.getByRole('button', { name: 'NODE_COMPLETED write' }).click();
  await expect(onCanvas).toContainText('Still water');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Replay' }).click();
  await expect(position).toHaveValue(String(events.length));
  await expect(statusOnPage(page)).toHaveText('Completed');

  await page.getByRole('tab', { name: 'Jobs' }).click();
  await expect(page.getByRole('row', { name: model.id })).toHaveCount(2);
  const downloaded = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download report' }).click();
  const report = JSON.parse(await readFile(await (await downloaded).path(), 'utf8'));
  expect(report).toMatchObject({ events, jobs: [{ status: 'FAILED' }, { reply: 'Still water' }] });
});

test('compares two runs node by node, and charts them', async ({ page, weir, provider }) => {
  const model = provider.model({ text: 'A low dam' }, { text: 'Un barrage' }).ref;
  const withSpare = (prompt: string) => {
    const workflow = writes(model, prompt);
    return { ...workflow, nodes: [...workflow.nodes, ...passes.nodes] };
  };
  const first = await weir.run(withSpare('In English'));
  const second = await weir.run(withSpare('In French'));
  await page.goto(`/runs/${second.id}`);
  await page.getByRole('button', { name: 'Compare' }).click();
  await page
    .getByRole('dialog')
    .getByRole('link', { name: first.id.slice(-8) })
    .click();

  await expect(page.getByText('2 of 3 nodes differ')).toBeVisible();
  await expect(page.locator('[data-compared=write]')).toContainText(/In English.*In French.*A low dam.*Un barrage/);
  await expect(page.locator('[data-compared=pass]')).toContainText('The same');
  await expectAccessible(page);
  await page.getByRole('switch', { name: 'Only differences' }).check();
  await expect(page.locator('[data-compared=pass]')).toHaveCount(0);

  await weir.run(passes, { dryRun: true });
  await page.getByRole('link', { name: 'Overview' }).click();
  await expect(page.getByRole('region', { name: 'Runs' }).locator('[data-total]')).toHaveText('2');
  await page.getByRole('tab', { name: 'By model' }).click();
  await expect(page.getByRole('row', { name: model }).getByRole('cell')).toHaveText([
    model,
    '2',
    '0',
    /s$/,
    '34',
    'Unknown',
  ]);
  await expectAccessible(page);
});

test('says when it is offline, and goes on after a crash with no gap or repeat', async ({
  page,
  context,
  weir,
  provider,
}) => {
  const model = provider.model({ chunks: ['Before '], end: 'hold' }, { chunks: ['After ', 'the crash'] });
  const id = await weir.start(writes(model.ref, 'Go', 'AI_STREAM'));
  const list = await context.newPage();
  await list.goto('/runs');
  await expect(rowOf(list, id)).toContainText('Running');
  await page.goto(`/runs/${id}?tab=events`);
  await expect(page.locator('[data-streaming]')).toContainText('Before');

  await weir.stop('SIGKILL');
  await expect(page.getByText('The server cannot be reached')).toBeVisible();
  await weir.boot();
  await expect(statusOnPage(page)).toHaveText('Completed');
  await expect(page.getByText('The server cannot be reached')).toBeHidden();
  await expect(rowOf(list, id)).toContainText('Completed');

  await page.getByRole('button', { name: 'Make this panel taller' }).click();
  const logged = (await weir.events(id)).map(({ seq, type }) => new RegExp(`^${seq}\\+.*s${type}`));
  await expect(page.getByRole('region', { name: 'Events' }).getByRole('listitem')).toHaveText(logged);

  await weir.restart('SIGTERM');
  await expect(rowOf(list, (await weir.run(passes)).id)).toContainText('Completed');
  await expect(rowOf(list, await weir.start(asks))).toContainText('Waiting');
});

test('keeps ten tabs live', async ({ context, weir }) => {
  const id = await weir.start(asks);
  const tabs = [];
  for (let index = 0; index < 10; index++) {
    const tab = await context.newPage();
    await tab.goto(index % 2 ? `/runs/${id}` : '/runs');
    const status = index % 2 ? statusOnPage(tab) : rowOf(tab, id);
    await expect(status).toContainText('Waiting');
    tabs.push({ tab, status });
  }
  await tabs.at(-1)?.tab.getByRole('button', { name: 'Cancel run' }).click();
  for (const { status } of tabs) await expect(status).toContainText('Canceled');
});
