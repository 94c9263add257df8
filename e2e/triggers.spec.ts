import type { Page } from '@playwright/test';
import { Webhook } from 'standardwebhooks';
import { sendJson, startLoopback } from '../apps/api/src/providers/testing/loopback.ts';
import type { WeirProcess } from '../apps/api/src/testing/weir-process.ts';
import { greeting, publish } from '../apps/api/src/triggers/testing/helpers.ts';
import { EditorPage } from './support/editor.ts';
import { expect, expectAccessible, test } from './support/test.ts';

test.use({ weirOptions: { env: { WEIR_CALLBACK_PRIVATE_HOSTS: '127.0.0.1' } }, timezoneId: 'Europe/Berlin' });

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

async function openTriggers(page: Page, weir: WeirProcess) {
  const editor = await new EditorPage(page, weir, await publish(weir)).goto();
  await button(page, 'Triggers').click();
  return editor;
}

async function choose(page: Page, action: string) {
  await page.getByRole('article').getByRole('button', { name: 'Actions' }).click();
  await page.getByRole('menuitem', { name: action }).click();
}

async function takeSecret(page: Page) {
  const secret = await page.getByRole('textbox', { name: 'Secret' }).inputValue();
  await button(page, 'Done').click();
  return secret;
}

test('a draft is published, gets a webhook, and is called', async ({ page, weir }) => {
  await EditorPage.open(page, weir, greeting);
  await button(page, 'Triggers').click();
  await expect(page.getByText('Publish this workflow first')).toBeVisible();
  await page.getByRole('dialog').getByRole('button', { name: 'Publish' }).click();
  await page.getByRole('dialog', { name: 'Publish version 1' }).getByRole('button', { name: 'Publish' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();

  await button(page, 'Triggers').click();
  await button(page, 'Add webhook').click();
  await button(page, 'Save').click();
  const command = await page.getByRole('textbox', { name: 'Try it' }).inputValue();
  const [url = '', , body] = [...command.matchAll(/'(.*?)'/g)].map((match) => match[1]);
  const call = async (secret: string) =>
    (await fetch(url, { method: 'POST', body, headers: { authorization: `Bearer ${secret}` } })).status;
  await expectAccessible(page);
  const first = await takeSecret(page);
  expect(await call(first)).toBe(202);
  await expect(page.getByRole('article')).toContainText('Completed');

  await choose(page, 'Replace secret');
  await button(page, 'Replace secret').click();
  const second = await takeSecret(page);
  expect([await call(first), await call(second)]).toEqual([401, 202]);
  await page.getByRole('switch').click();
  await expect.poll(() => call(second)).toBe(403);
  await choose(page, 'Delete');
  await button(page, 'Delete').click();
  await expect(page.getByRole('dialog', { name: 'Triggers' })).toBeVisible();
  await expect(page.getByRole('article')).toHaveCount(0);
  expect(await call(second)).toBe(404);
});

test('a schedule shows its ticks, names what is wrong, and fires', async ({ page, weir }) => {
  const editor = await openTriggers(page, weir);
  await button(page, 'Add schedule').click();
  const form = page.getByRole('dialog', { name: 'Add schedule' });
  await expect(form.getByLabel('Time zone')).toHaveValue('Europe/Berlin');
  await form.getByLabel('Cron line').fill('0 25 * * *');
  await expect(form.getByRole('status')).toContainText('"0 25 * * *" is not valid');
  await form.getByLabel('Time zone').fill('Asia/Shanghai');
  await button(page, 'Weekdays at 9:00').click();
  await expect(form.locator('time').first()).toHaveAttribute('datetime', /T01:00:00/);
  await expect(form.locator('time')).toHaveText([/9:00/, /9:00/, /9:00/]);
  await button(page, 'Save').click();
  await expect(form.getByRole('alert')).toHaveText('The input "who" (text) is required.');
  await expectAccessible(page);
  await form.getByLabel('who').fill('Ada');
  await button(page, 'Save').click();
  await expect(page.getByRole('article')).toContainText('No run yet');

  await choose(page, 'Edit');
  await expect(page.getByRole('textbox', { name: 'who' })).toHaveValue('Ada');
  await page.getByLabel('Cron line').fill('*/2 * * * * *');
  await button(page, 'Save').click();
  await expect(page.getByRole('article').getByRole('link', { name: 'Open run' })).toBeVisible();
  expect((await weir.get(`/workflows/${editor.id}`)).draft).toEqual(greeting);
});

test('a callback shows its deliveries, and one is sent again', async ({ page, weir }) => {
  let status = 503;
  const receiver = await startLoopback((_, response) => sendJson(response, {}, status, { 'retry-after': '600' }));
  const editor = await openTriggers(page, weir);
  await button(page, 'Add callback').click();
  await page.getByLabel('Address').fill(receiver.origin.replace('127.0.0.1', 'localhost'));
  await button(page, 'Save').click();
  await expect(page.getByRole('alert')).toContainText('is a private address');
  await page.getByLabel('Address').fill(receiver.origin);
  await button(page, 'Save').click();
  const secret = await takeSecret(page);
  await expect(page.getByText('Nothing has been sent yet.')).toBeVisible();

  await weir.post('/runs', { workflowId: editor.id, inputs: { who: 'Ada' } });
  const delivery = page.getByRole('list', { name: 'Deliveries' }).locator('summary');
  await expect(delivery).toHaveText(/Pending.*1 attempt.*answered 503/);
  await delivery.click();
  await expect(page.getByText('Next attempt')).toBeVisible();
  await expectAccessible(page);
  status = 200;
  await button(page, 'Send again').click();
  await expect(delivery).toHaveText(/Delivered.*2 attempts/);
  await receiver.close();
  for (const { raw, headers } of receiver.requests) {
    expect(new Webhook(secret).verify(raw, headers as Record<string, string>)).toMatchObject({ type: 'run.completed' });
  }
});
