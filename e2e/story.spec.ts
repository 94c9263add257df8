import { resolve } from 'node:path';
import { SCRIPTED_KEY } from '../apps/api/src/providers/testing/scripted-provider.ts';
import { EditorPage } from './support/editor.ts';
import { expect, SIGNED_OUT, test } from './support/test.ts';

test.use({ storageState: SIGNED_OUT, weirOptions: { config: { connections: {} } } });

test('from the sign-in link to a workflow that streams, is canceled and outlasts a restart', async ({
  page,
  weir,
  provider,
}) => {
  test.slow();
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const dialog = page.getByRole('dialog');
  const runStatus = page.getByRole('status', { name: 'Run status' });
  const model = provider.model({ chunks: ['The river ', 'is healthy.'], end: 'hold' });

  await test.step('follow the printed link', async () => {
    await page.goto(/http\S+#\S+/.exec(weir.output)?.[0] ?? '');
    await expect(page.getByRole('heading', { name: 'Workflows', exact: true })).toBeVisible();
  });

  await test.step('add an OpenAI-compatible connection', async () => {
    await page.getByRole('link', { name: 'Connections' }).click();
    await page.getByRole('button', { name: /^Ollama/ }).click();
    await dialog.getByLabel('Base URL').fill(provider.connections.chat.baseUrl);
    await dialog.getByLabel('API key').fill(SCRIPTED_KEY);
    await dialog.getByRole('button', { name: 'Add', exact: true }).click();
    await page.getByRole('combobox', { name: 'Text' }).click();
    await page.getByRole('option', { name: model.id }).click();
    await expect(page.getByRole('combobox', { name: 'Text' })).toHaveText(`ollama/${model.id}`);
  });

  await page.getByRole('link', { name: 'Workflows' }).click();
  await button('New workflow').first().click();
  await page.waitForURL(/\/workflows\/.+/);
  const editor = new EditorPage(page, weir, page.url().split('/').at(-1) ?? '');

  await test.step('drag nodes from the palette, and wire them', async () => {
    await expect(page.locator('[data-kind]')).toHaveCount(15);
    await editor.add('TRANSFORM_EXTRACT', 0.3, 0.12);
    await editor.add('AI_STREAM', 0.25, 0.65);
    await editor.add('CONTROL_MERGE', 0.62, 0.62);
    await editor.drag(editor.output('$inputs.+'), editor.node('extract'));
    await editor.drag(editor.output('extract.value'), editor.node('stream'));
    await editor.connect('extract.value', 'merge.a');
    await editor.connect('stream.text', 'merge.b');
    for (const policy of ['Any', 'N of M']) await editor.node('merge').getByRole('button', { name: policy }).click();
    await editor.connect('merge.list', '$outputs.+');
    await expect(button('No problems')).toBeVisible();
    expect((await editor.saved()).nodes.at(-1).config).toMatchObject({ policy: 'N_OF_M', n: 2 });
  });

  await test.step('upload a PDF, run, and watch the text come in', async () => {
    await button('Run').click();
    await dialog.locator('input[type=file]').setInputFiles(resolve('examples/files/report.pdf'));
    await expect(dialog).toContainText('report.pdf');
    await dialog.getByRole('button', { name: 'Run', exact: true }).click();
    await expect(editor.node('extract')).toContainText('Completed');
    await expect(editor.node('stream')).toContainText('The river is healthy.');
    await expect(editor.node('stream')).toContainText('Running');
    await expect(editor.node('merge')).toContainText('1 of 2');
    expect(model.calls[0]?.prompt).toMatch(/river/i);
    model.calls[0]?.release();
    await expect(runStatus).toContainText('Completed');
  });

  const rows = page.locator('[data-run]');
  await test.step('cancel a second run from the console', async () => {
    await button('Run').click();
    await dialog.getByRole('button', { name: 'Run', exact: true }).click();
    const call = await model.call(1);
    await page.goto('/runs');
    await rows.getByRole('button', { name: 'Cancel run' }).click();
    await expect(rows).toContainText(['Canceled', 'Completed']);
    await expect.poll(() => call.aborted).toBe(true);
  });

  await test.step('find it all there after a restart', async () => {
    await weir.restart();
    await page.reload();
    await expect(rows).toContainText(['Canceled', 'Completed']);
    await editor.goto();
    await expect(editor.wire('stream.text', 'merge.b')).toHaveCount(1);
    await expect(editor.node('extract')).toContainText('Completed');
    await page.goto('/connections');
    await expect(page.getByRole('listitem', { name: 'ollama' })).toBeVisible();
  });
});
