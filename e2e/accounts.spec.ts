import type { Page } from '@playwright/test';
import { flow, node } from '@weir/core/testing';
import { PASSWORD, printedLink } from '../apps/api/src/accounts/testing/sign-in.ts';
import { ApiClient } from '../apps/api/src/testing/api-client.ts';
import { expect, expectAccessible, SIGNED_OUT, test } from './support/test.ts';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const heading = (page: Page, name: string) => page.getByRole('heading', { name, exact: true });

async function chooseFromAccountMenu(page: Page, name: string) {
  await button(page, /^Account:/).click();
  await page.getByRole('menuitem', { name }).click();
}

async function fillAccount(page: Page, name: string) {
  await page.getByLabel('Name', { exact: true }).fill(name);
  await page.getByLabel('Email').fill(`${name}@example.com`);
  await page.getByLabel(/^(New )?password$/i).fill(PASSWORD);
  await expectAccessible(page);
  await page.keyboard.press('Enter');
}

test.describe('signed out', () => {
  test.use({ storageState: SIGNED_OUT });

  test('the first link signs the owner straight in, and a password takes over from it', async ({ page, weir }) => {
    const link = printedLink(weir.output);
    await page.goto(link);
    await expect(button(page, 'Account: Owner')).toBeVisible();
    await expect(page).toHaveURL('/');

    await weir.restart();
    await page.goto(link);
    await chooseFromAccountMenu(page, 'Set a password');
    await fillAccount(page, 'first');
    await expect(button(page, 'Account: first')).toBeVisible();
    await chooseFromAccountMenu(page, 'Sign out');
    await expect(heading(page, 'Sign in')).toBeVisible();

    await page.goto(link);
    await expect(page.getByRole('alert')).toHaveText('This link has been used or has expired.');

    await page.goto('/access/keys');
    await page.getByLabel('Email').fill('First@Example.com');
    await page.getByLabel('Password').fill('not the password');
    await button(page, 'Sign in').click();
    await expect(page.getByRole('alert')).toHaveText('The email or the password is wrong.');
    await expectAccessible(page);
    await page.getByLabel('Password').fill(PASSWORD);
    await button(page, 'Sign in').click();
    await expect(page).toHaveURL('/access/keys');
  });
});

test('an invited viewer can only look, and follows a change of role and a removal live', async ({
  page,
  browser,
  weir,
}) => {
  await weir.post('/workflows', { workflow: { ...flow({ pass: node('CONTROL_NOOP') }), name: 'Shared' } });
  await page.goto('/');
  await page.getByRole('link', { name: 'Access' }).click();
  await button(page, 'Invite someone').click();
  await button(page, 'Create link').click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await button(page, 'Done').click();
  await expect(heading(page, 'Open invitations')).toBeVisible();

  const guest = await browser.newPage({ storageState: SIGNED_OUT });
  await guest.goto(link);
  await fillAccount(guest, 'guest');
  await expect(button(guest, 'Account: guest')).toContainText('Viewer');
  await expect(guest.getByRole('link', { name: 'Shared' })).toBeVisible();
  await expect(guest.getByRole('link', { name: 'Access' })).toBeHidden();
  await expect(button(guest, 'New workflow')).toBeHidden();

  await page.reload();
  await expect(page.getByLabel('Role of Owner')).toBeDisabled();
  await expectAccessible(page);
  await page.getByLabel('Role of guest').selectOption('Editor');
  await expect(button(guest, 'New workflow')).toBeVisible();

  await button(page, 'Actions for guest').click();
  await page.getByRole('menuitem', { name: 'Remove' }).click();
  await button(page, 'Remove').click();
  await expect(heading(guest, 'Sign in')).toBeVisible();
  await guest.close();
});

test('an operator is shown the published version, can run it, and cannot change it', async ({
  page,
  browser,
  weir,
}) => {
  const saying = (template: string) =>
    flow({ say: node('TRANSFORM_TEMPLATE', { template }) }, { outputs: { said: 'say.text' } });
  const { id } = await weir.post('/workflows', { workflow: saying('published words') });
  await weir.call('PUT', `/workflows/${id}/draft`, { workflow: saying('unfinished words') });
  const { result } = await (await page.request.post('/trpc/people.invite', { data: { role: 'operator' } })).json();
  const operator = await browser.newPage({ storageState: SIGNED_OUT });
  const data = { token: result.data.token, name: 'operator', email: 'operator@example.com', password: PASSWORD };
  await operator.request.post('/api/auth/use-link', { data });

  await operator.goto(`/workflows/${id}`);
  await expect(operator.getByText('Read only')).toBeVisible();
  await expect(button(operator, 'Publish')).toBeHidden();
  const card = operator.locator('.react-flow__node[data-id="say"]');
  await card.getByText('published words').click();
  await operator.keyboard.press('Delete');
  await button(operator, 'Run').click();
  await expect(operator.getByRole('status', { name: 'Run status' })).toContainText('Completed');
  await expect(card).toBeVisible();
  expect((await weir.get('/runs')).runs).toMatchObject([{ startedBy: 'operator@example.com', version: 1 }]);
  await operator.close();
});

test('a key is shown once, works until it is revoked, and its deeds are in the audit log', async ({ page, weir }) => {
  await page.goto('/access/keys');
  await button(page, 'New key').click();
  await page.getByLabel('Name').fill('Nightly');
  await page.getByLabel('Role').selectOption('Editor');
  await button(page, 'Create key').click();
  const script = new ApiClient(weir.url, await page.getByRole('textbox', { name: 'Key' }).inputValue());
  await button(page, 'Done').click();
  await expect(page.getByRole('row', { name: /Nightly/ })).toContainText(`weir_…${script.key.slice(-4)}`);
  await expectAccessible(page);

  const { id } = await script.post('/workflows', {
    workflow: { ...flow({ pass: node('CONTROL_NOOP') }), name: 'Digest' },
  });
  await script.post('/runs', { workflowId: id, wait: true });
  await button(page, 'Revoke').click();
  await button(page, 'Revoke').click();
  await expect(page.getByText('No API keys yet')).toBeVisible();
  expect((await script.request('GET', '/workflows')).status).toBe(401);

  await page.getByRole('link', { name: 'Audit log' }).click();
  const rows = page.locator('tbody tr');
  await expect(rows).toHaveText([
    /Owner.*Revoked an API key.*Nightly/,
    /Nightly \(API key\).*Started a run.*Digest/,
    /Nightly \(API key\).*Created a workflow.*Digest/,
    /Owner.*Created an API key.*Nightly · Editor/,
    /Owner.*Claimed the server/,
  ]);
  await expectAccessible(page);
  await page.getByRole('searchbox').fill('nightly');
  await expect(rows).toHaveCount(2);
});
