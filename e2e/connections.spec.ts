import { flow, node } from '@weir/core/testing';
import { SCRIPTED_KEY } from '../apps/api/src/providers/testing/scripted-provider.ts';
import { expect, expectAccessible, test } from './support/test.ts';

const asking = (prompt: string, model?: string) => flow({ ask: node('AI_GENERATE', { model, prompt }) });

test.describe('on a new server', () => {
  test.use({ weirOptions: { config: { connections: {} }, env: { GROQ_API_KEY: 'gsk-from-the-environment' } } });

  test('a connection is added from a preset, tested, made the default, edited and removed', async ({
    page,
    weir,
    provider,
  }) => {
    await page.goto('/connections');
    await expect(page.getByRole('button', { name: 'Connect Groq' })).toBeVisible();
    await expectAccessible(page);

    await page.getByRole('button', { name: /^Ollama/ }).click();
    const dialog = page.getByRole('dialog');
    await expect(dialog.getByLabel('Base URL')).toHaveValue('http://127.0.0.1:11434/v1');
    await dialog.getByLabel('Base URL').fill(provider.connections.chat.baseUrl);
    await dialog.getByLabel('API key').fill('sk-a-wrong-key');
    await dialog.getByRole('button', { name: 'Test' }).click();
    await expect(dialog.getByRole('alert')).toContainText('did not accept the key');
    await dialog.getByLabel('API key').fill(SCRIPTED_KEY);
    await dialog.getByRole('button', { name: 'Test' }).click();
    await expect(dialog.getByRole('status')).toHaveText('It works, and lists 1 model.');
    await expectAccessible(page);
    await dialog.getByRole('button', { name: 'Add', exact: true }).click();

    const text = page.getByRole('combobox', { name: 'Text' });
    await expect(text).toBeFocused();
    await page.keyboard.press('Enter');
    await expect(page.getByRole('option', { name: 'scripted' })).toBeVisible();
    await expectAccessible(page);
    await page.getByRole('option', { name: 'scripted' }).click();
    await expect(text).toHaveText('ollama/scripted');
    expect((await weir.run(asking('Hi'))).status).toBe('COMPLETED');

    const embeddings = page.getByRole('combobox', { name: 'Embeddings' });
    await embeddings.click();
    await page.getByPlaceholder('Search, or type a model id').fill('maker/unlisted');
    await expect(page.getByRole('option', { selected: true })).toHaveText('Use “ollama/maker/unlisted”');
    await page.keyboard.press('Enter');
    await expect(embeddings).toHaveText('ollama/maker/unlisted');

    const row = page.getByRole('listitem', { name: 'ollama' });
    await row.getByRole('button', { name: 'Edit' }).click();
    await expect(dialog.getByLabel('API key')).toHaveValue('');
    await dialog.getByLabel('Calls a minute').fill('30');
    await dialog.getByRole('button', { name: 'Save' }).click();
    await expect(row).toContainText('Key saved · 16 at once · 30 a minute');
    await row.getByRole('button', { name: 'Test' }).click();
    await expect(row.getByRole('status')).toContainText('It works');
    expect(await page.content()).not.toMatch(/gsk-from|sk-scripted/);

    await row.getByRole('button', { name: 'Remove' }).click();
    await dialog.getByRole('button', { name: 'Remove' }).click();
    await expect(page.getByRole('heading', { name: 'Connect a model' })).toBeVisible();
    expect((await weir.get('/models')).defaults).toEqual({});

    // Adding calls no provider. Only Test and the lists of models do.
    await page.getByRole('button', { name: 'Connect Groq' }).click();
    await expect(page.getByRole('listitem', { name: 'groq' })).toContainText('Key from GROQ_API_KEY');
    await expect(page.getByRole('button', { name: 'Connect Groq' })).toBeHidden();
  });
});

test('jobs show live, can be filtered, and open their evidence as plain text', async ({ page, weir, provider }) => {
  await page.goto('/jobs');
  await expect(page.getByText('No model has been called yet')).toBeVisible();

  await weir.run(asking('Hi', provider.model({ status: 401 }).ref));
  const model = provider.model({ hold: true, text: '<b>A low dam</b>' });
  const runId = await weir.start(asking('What is a weir?', model.ref));
  const row = page.getByRole('row').filter({ hasText: model.id });
  await expect(row).toContainText('Running');
  await expect(row.getByRole('link')).toHaveAttribute('href', `/runs/${runId}`);
  await expectAccessible(page);

  await row.getByRole('button', { name: 'ask' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('region', { name: 'Request', exact: true })).toContainText('What is a weir?');
  (await model.call()).release();
  await expect(dialog.getByRole('region', { name: 'Raw reply' })).toContainText('"content":"<b>A low dam</b>"');
  await expect(dialog).toContainText(/12 in · 5 out.*Cost\s*Unknown/);
  await expect(dialog).not.toContainText(SCRIPTED_KEY);
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await page.getByRole('combobox', { name: 'State' }).selectOption('FAILED');
  await expect(page.locator('tbody tr')).toHaveText([/^Failed/]);
  await page.getByRole('searchbox').fill('nothing');
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect(page.locator('tbody tr')).toHaveCount(2);
});
