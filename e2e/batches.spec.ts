import { readFile } from 'node:fs/promises';
import { asking, startBatch, topics } from '../apps/api/src/batches/testing/batch-client.ts';
import { expect, expectAccessible, test } from './support/test.ts';

const csv = (text: string) => ({ name: 'topics.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });

test('a batch goes from an upload, through a retry of its failures, to an export', async ({ page, weir, provider }) => {
  let isBroken = true;
  const model = provider.model(({ prompt }) =>
    isBroken && prompt === '007' ? { status: 400, message: 'Out of order.' } : { text: `=${prompt}!` },
  );
  await weir.post('/workflows', { workflow: { ...asking(model), name: 'Captions' } });

  await page.goto('/');
  await page.getByRole('button', { name: /Actions for.*Captions/ }).click();
  await page.getByRole('menuitem', { name: 'Run on a file of rows' }).click();
  const picker = page.getByLabel('Rows', { exact: true });
  await picker.setInputFiles(csv('Id;Subject\n1;lighthouse\n2;\n'));
  await expect(page.getByRole('alert')).toContainText('No column is matched to the input "topic"');
  await page.getByLabel('Column for topic').selectOption('Subject');
  await expect(page.getByRole('alert')).toContainText('Row 3: "Subject" is empty');
  await expect(page.getByRole('button', { name: 'Run 2 rows' })).toBeDisabled();
  await expectAccessible(page);

  await picker.setInputFiles(csv('\ufeffAutumn list\r\n\r\nId;TOPIC\r\n1;灯塔\r\n2;007\r\n3;"two\r\nlines"\r\n'));
  await expect(page.getByText('All 3 rows are ready to run.')).toBeVisible();
  await expect(page.getByRole('cell', { name: '007' })).toBeVisible();
  expect(model.calls).toEqual([]);
  await page.getByRole('button', { name: 'Run 3 rows' }).click();

  const progress = page.getByRole('region', { name: 'Progress' });
  await expect(progress.getByRole('status')).toHaveText('Failed');
  await page.getByRole('tab', { name: 'Failed 1' }).click();
  await expect(page.getByRole('row', { name: /007.*Out of order/ })).toBeVisible();
  await expectAccessible(page);

  isBroken = false;
  await page.getByRole('button', { name: 'Retry the failed row' }).click();
  await expect(progress.getByRole('status')).toHaveText('Completed');
  await page.getByRole('tab', { name: 'All 3' }).click();
  await expect(page.getByRole('cell', { name: '=007!' })).toBeVisible();
  expect(model.calls).toHaveLength(4);

  await page.getByRole('button', { name: 'Export' }).click();
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'CSV' }).click(),
  ]);
  expect(saved.suggestedFilename()).toBe('topics-results.csv');
  expect((await readFile(await saved.path(), 'utf8')).split('\r\n')).toEqual([
    '\ufeffrow,status,topic,answer,error',
    "1,COMPLETED,灯塔,'=灯塔!,",
    "2,COMPLETED,007,'=007!,",
    `3,COMPLETED,"two\nlines","'=two\nlines!",`,
    '',
  ]);

  await page.getByRole('navigation').getByRole('link', { name: 'Batches' }).click();
  await expect(page.getByRole('row', { name: /topics.csv.*Captions.*Completed.*3 \/ 3/ })).toBeVisible();
  await expectAccessible(page);
});

test('a batch is paused, resumed, followed across a restart, canceled and deleted', async ({
  page,
  weir,
  provider,
}) => {
  const model = provider.model({ hold: true }, {}, { hold: true });
  const batch = await startBatch(weir, asking(model), topics(5), { rowsAtOnce: 1 });
  await page.goto(`/batches/${batch.id}`);
  const status = page.getByRole('region', { name: 'Progress' }).getByRole('status');

  await page.getByRole('button', { name: 'Pause' }).click();
  await expect(status).toHaveText('Paused');
  (await model.call()).release();
  await expect(page.getByText('1 of 5 rows')).toBeVisible();
  await weir.restart();
  await page.getByRole('button', { name: 'Resume' }).click();
  await expect(page.getByText('2 of 5 rows')).toBeVisible();

  await page.getByRole('button', { name: 'Cancel batch' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel batch' }).click();
  await expect(page.getByRole('button', { name: 'Run 3 canceled rows' })).toBeVisible();
  await page.getByRole('button', { name: 'Delete batch' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete batch' }).click();
  await expect(page.getByText('No batches yet')).toBeVisible();
});
