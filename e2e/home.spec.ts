import { expect, expectAccessible, test } from './support/test.ts';

test('workflows are made, imported, renamed, duplicated, searched, deleted and brought back', async ({ page }) => {
  const rows = page.locator('tbody').getByRole('link');
  const act = async (name: string, action: string) => {
    await page.getByRole('button', { name: `Actions for ${name}`, exact: true }).click();
    await page.getByRole('menuitem', { name: action }).click();
  };
  await page.goto('/');
  await expect(page.getByText('Build your first workflow')).toBeVisible();
  await page.getByRole('button', { name: 'New workflow' }).click();
  await page.getByRole('link', { name: 'All workflows' }).click();

  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Import' }).click();
  await (await choosing).setFiles('examples/word-count.json');
  await page.getByRole('link', { name: 'All workflows' }).click();

  await act('Untitled workflow', 'Rename');
  await page.getByRole('dialog').getByLabel('Name').fill('<b>Résumé</b>');
  await page.keyboard.press('Enter');
  await act('<b>Résumé</b>', 'Duplicate');
  await expect(rows).toHaveText(['<b>Résumé</b> (copy)', '<b>Résumé</b>', 'Word count']);
  await expectAccessible(page);

  await page.getByRole('searchbox').fill('COPY resume');
  await expect(rows).toHaveCount(1);
  await act('<b>Résumé</b> (copy)', 'Delete');
  await expect(page.getByText('No workflow matches')).toBeVisible();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(rows).toHaveCount(1);

  await page.goto('/workflows/none');
  await expect(page.getByText('There is no such page')).toBeVisible();
});

test.describe('with no connection', () => {
  test.use({ weirOptions: { config: { connections: {} } } });

  test('an example runs at one click: dry, or for real where it needs no model', async ({ page }) => {
    for (const [example, button, nodes] of [
      ['Report to spoken summary', 'Dry run', 4],
      ['Word count', 'Run', 3],
    ] as const) {
      await page.goto('/');
      await page.getByRole('article', { name: example }).getByRole('button', { name: button, exact: true }).click();
      await expect(page.locator('.node-card[data-status="COMPLETED"]')).toHaveCount(nodes);
    }
    await expectAccessible(page);
  });
});
