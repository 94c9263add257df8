import { readFile, writeFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { EditorPage } from './support/editor.ts';
import { expect, expectAccessible, test } from './support/test.ts';
import { shouting } from './support/workflows.ts';

const nameField = (page: Page) => page.getByRole('textbox', { name: 'Workflow name' });

test('edits survive a reload, a dead server and a closed tab', async ({ page, context, weir }) => {
  const editor = await EditorPage.open(page, weir, shouting);
  await nameField(page).fill('Before a reload');
  await page.reload();
  await expect(nameField(page)).toHaveValue('Before a reload');
  expect((await editor.saved()).name).toBe('Before a reload');

  await weir.stop('SIGKILL');
  await nameField(page).fill('While it was dead');
  await expect(editor.saveState).toHaveText('Kept in this browser');
  await expect(page.getByText('The server cannot be reached')).toBeVisible();
  await weir.boot();
  expect((await editor.saved()).name).toBe('While it was dead');
  await expect(page.getByText('The server cannot be reached')).toBeHidden();

  await weir.stop('SIGKILL');
  await nameField(page).fill('In a closed tab');
  await page.close();
  await weir.boot();
  const reopened = await new EditorPage(await context.newPage(), weir, editor.id).goto();
  expect((await reopened.saved()).name).toBe('In a closed tab');
});

test('a stale tab overwrites nothing, and keeps its own work', async ({ page, context, weir }) => {
  const stale = await EditorPage.open(page, weir, shouting);
  const fresh = await new EditorPage(await context.newPage(), weir, stale.id).goto();
  await nameField(fresh.page).fill('Newer');
  await fresh.saved();

  await nameField(page).fill('Stale');
  await expect(page.getByRole('alert')).toContainText('changed somewhere else');
  await fresh.goto();
  await expect(nameField(fresh.page)).toHaveValue('Newer');
  await page.reload();
  await expect(nameField(page)).toHaveValue('Stale');

  // A run takes what is on screen, though the server's draft has no such node.
  await page.locator('[data-kind="CONTROL_NOOP"]').click();
  await page.keyboard.press('ControlOrMeta+Shift+Enter');
  await expect(stale.node('pass_or_approve')).toContainText('Completed');

  await page.getByRole('button', { name: 'Save mine as a copy' }).click();
  await expect(nameField(page)).toHaveValue('Stale (copy)');
  expect((await fresh.saved()).name).toBe('Newer');

  await stale.goto();
  await nameField(fresh.page).fill('Newest');
  await fresh.saved();
  await nameField(page).fill('Stale again');
  await page.getByRole('button', { name: 'Load the newer one' }).click();
  await expect(nameField(page)).toHaveValue('Newest');
  await expect(stale.saveState).toHaveText('Saved');
});

test('versions are published, compared on the canvas and restored', async ({ page, weir }) => {
  const editor = await EditorPage.open(page, weir, shouting);
  const dialog = page.getByRole('dialog');
  await page.getByRole('button', { name: 'Publish' }).click();
  await page.getByLabel('Note (optional)').fill('First cut');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Version 1 is published.')).toBeVisible();

  await editor.select('shout');
  await page.keyboard.press('Delete');
  await editor.add('AI_EMBED', 0.6, 0.75);
  await page.getByRole('button', { name: 'Publish' }).click();
  await expect(dialog.getByRole('alert')).toContainText('Mend 1 problem first.');
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Version history' }).click();
  await expect(dialog.locator('[data-id="shout"]')).toContainText('Removed');
  await expect(dialog.locator('[data-id="embed"]')).toContainText('Added');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: /First cut/ }).click();
  await dialog.getByRole('button', { name: 'Restore version 1' }).click();
  await expect(editor.node('shout')).toBeVisible();
  expect(await editor.saved()).toEqual((await weir.get(`/workflows/${editor.id}/versions/1`)).workflow);
});

test('a file is exported and dropped back in; a bad one leaves the draft as it was', async ({ page, weir }) => {
  const editor = await EditorPage.open(page, weir, { ...shouting, name: 'Loud / clear' });
  const original = await editor.saved();
  const downloading = page.waitForEvent('download');
  await page.keyboard.press('ControlOrMeta+k');
  await editor.pick('export');
  const download = await downloading;
  const exported = await readFile(await download.path(), 'utf8');
  expect([download.suggestedFilename(), JSON.parse(exported)]).toEqual(['loud-clear.json', original]);

  const browser = await page.context().newCDPSession(page);
  async function drop(name: string, content: string | Buffer) {
    const path = test.info().outputPath(name);
    await writeFile(path, content);
    const drag = { ...(await editor.spot(0.5, 0.1)), data: { items: [], files: [path], dragOperationsMask: 1 } };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await browser.send('Input.dispatchDragEvent', { type, ...drag });
  }
  for (const [name, content, message] of [
    ['cut.json', exported.slice(0, 80), 'It is not valid JSON'],
    ['foreign.json', '{"nodes": [], "connections": {}}', 'This is not a Weir workflow'],
    ['typo.json', exported.replace('"edges"', '"edgs"'), 'There is no field "edgs"'],
    ['wide.json', Buffer.from(`\ufeff${exported}`, 'utf16le'), 'It is not UTF-8 text'],
    ['huge.json', exported.padEnd(17 * 2 ** 20), 'The workflow is larger than 16 MB'],
  ] as const) {
    await drop(name, content);
    await expect(page.getByRole('alert').filter({ hasText: `${name} was not imported` })).toContainText(message);
  }
  expect(await editor.saved()).toEqual(original);

  await drop('notepad.json', `\ufeff${exported.replaceAll('shout', 'yell').replaceAll('\n', '\r\n')}`);
  await expect(editor.node('yell')).toBeVisible();
  await page.getByRole('region', { name: 'Notifications' }).getByRole('button', { name: 'Undo' }).click();
  expect(await editor.saved()).toEqual(original);
});
