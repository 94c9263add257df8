import { writeFile } from 'node:fs/promises';
import type { Locator, Page } from '@playwright/test';
import { placeholderImage } from '../apps/api/src/executors/placeholders/index.ts';
import { centerOf, EditorPage } from './support/editor.ts';
import { expect, expectAccessible, test } from './support/test.ts';

const panel = (page: Page) => page.getByRole('complementary', { name: 'Inspector' });
const status = (page: Page) => page.getByRole('status', { name: 'Run status' });
const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });
const output = (page: Page, name: string) => panel(page).locator(`[data-value="${name}"]`).first();
const wires = (...pairs: string[]) => pairs.map((pair) => pair.split('>')).map(([from, to]) => ({ from, to }));
const ask = (id: string, model: { ref: string }, prompt: string, more = {}) => ({
  id,
  kind: 'AI_GENERATE',
  config: { model: model.ref, prompt, ...more },
});

test('a rejected reply is repaired, and its attempts stand side by side', async ({ page, weir, provider }) => {
  const model = provider.model({ text: '{"score": 11}' }, { text: '{"score": 7}', hold: true });
  const checks = [{ when: 'output.score <= 10', message: 'The score is out of ten.' }];
  const editor = await EditorPage.open(page, weir, {
    inputs: { film: { type: 'text' } },
    nodes: [ask('rate', model, 'Rate {{ film }}', { schema: { type: 'object' }, checks })],
    edges: wires('$inputs.film>rate.film'),
    outputs: { rating: 'rate.json' },
  });
  await button(page, 'Run').click();
  const form = page.getByRole('dialog');
  await button(form, 'Run').click();
  await expect(form).toContainText('This input needs a value.');
  await form.getByLabel('film').fill('Jaws');
  await page.keyboard.press('Control+Enter');

  await expect(editor.node('rate')).toContainText('attempt 2 of 3');
  await expect(editor.node('rate')).toContainText('The score is out of ten.');
  (await model.call(1)).release();
  await expect(output(page, 'rating')).toContainText('score: 7');

  await editor.select('rate');
  await button(panel(page), 'Side by side').click();
  const attempts = page.getByRole('dialog').locator('ol > li');
  await expect(attempts).toContainText([
    /Rejected.*Rate Jaws.*"score": 11.*The score is out of ten/s,
    /Accepted.*Your last reply was rejected.*"score": 7/s,
  ]);
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await test.step('checks are tried on a past reply, with no call', async () => {
    await page.getByRole('tab', { name: 'Settings' }).click();
    await button(panel(page), 'Try on a reply').click();
    await expect(panel(page)).toContainText('This reply would be accepted.');
    await page.getByLabel('Past reply').selectOption('Attempt 1');
    await expect(panel(page)).toContainText('This reply would be rejected:The score is out of ten.');
    await page.getByLabel('Condition of check 1').click();
    await page.keyboard.press('End');
    await page.keyboard.type('0');
    await expect(panel(page)).toContainText('This reply would be accepted.');
    expect(model.calls).toHaveLength(2);
  });

  await test.step('a reload shows the run again, and remembers its inputs', async () => {
    await page.reload();
    await expect(editor.node('rate')).toContainText('Completed');
    await button(page, 'Run').click();
    await expect(form.getByLabel('film')).toHaveValue('Jaws');
  });
});

test('a retry and a run of changes only pay for nothing twice', async ({ page, weir, provider }) => {
  const drafter = provider.model({ text: 'A draft' });
  const polisher = provider.model({ status: 400, message: 'The model is asleep.' }, {});
  const editor = await EditorPage.open(page, weir, {
    nodes: [ask('draft', drafter, 'Write'), ask('polish', polisher, 'Polish {{ text }}')],
    edges: wires('draft.text>polish.text'),
    outputs: { result: 'polish.text' },
  });
  await button(page, 'Run').click();
  const report = page.getByRole('region', { name: 'Failure report' });
  await expect(report).toContainText(/polish: the provider refused the call.*The model is asleep/s);
  await expect(report.getByRole('link', { name: 'Open connections' })).toHaveAttribute('href', '/connections');
  await expectAccessible(page);

  await button(report, 'Retry what failed').click();
  await expect(output(page, 'result')).toContainText('Reply to: Polish A draft');
  await expect(editor.node('draft')).toContainText('Reused');

  await editor.select('polish');
  await page.getByRole('tab', { name: 'Settings' }).click();
  await page.getByRole('textbox', { name: 'Prompt', exact: true }).click();
  await page.keyboard.type(' again');
  await button(page, 'More ways to run').click();
  await page.getByRole('menuitem', { name: 'Run changes only' }).click();
  await expect(output(page, 'text')).toContainText('Reply to: Polish A draft again');
  expect([drafter.calls.length, polisher.calls.length]).toEqual([1, 3]);

  await editor.select('draft');
  await button(page, 'Run up to here').click();
  await expect(editor.node('polish')).not.toContainText('Completed');
  await expect(status(page)).toHaveText('Completed');
  expect([drafter.calls.length, polisher.calls.length]).toEqual([2, 3]);
});

test('an approval shows its value, outlasts a crash, and can be denied', async ({ page, weir }) => {
  const letter = '**Dear all** <img src=x> ![chart](/api/health)';
  const editor = await EditorPage.open(page, weir, {
    nodes: [
      { id: 'letter', kind: 'TRANSFORM_TEMPLATE', config: { template: letter } },
      { id: 'gate', kind: 'CONTROL_NOOP', config: { approval: 'Send this?' } },
    ],
    edges: wires('letter.text>gate.value'),
    outputs: { sent: 'gate.value' },
  });
  await button(page, 'Run').click();
  const approval = page.getByRole('region', { name: 'gate waits for approval' });
  await expect(approval.locator('strong')).toHaveText('Dear all');
  await expect(approval).toContainText('<img src=x> [Image, not loaded: chart]');
  await expect(approval.locator('img')).toHaveCount(0);
  await expectAccessible(page);

  await weir.restart();
  await button(approval, 'Approve').click();
  await expect(output(page, 'sent')).toContainText('Dear all');

  await button(page, 'Run').click();
  await button(editor.node('gate'), 'Deny').click();
  await expect(editor.node('gate')).toContainText('Skipped· denied');
  await panel(page).getByRole('button', { name: 'Whole run' }).click();
  await expect(panel(page)).toContainText('Not delivered: sent');
});

test('text streams, a merge counts, a backoff counts down, and Stop ends it all', async ({ page, weir, provider }) => {
  const streamer = provider.model({ chunks: ['Once ', 'upon'], end: 'hold' });
  const editor = await EditorPage.open(page, weir, {
    nodes: [
      ask('quick', provider.model(), 'A'),
      { ...ask('slow', streamer, 'B'), kind: 'AI_STREAM' },
      { ...ask('busy', provider.model({ status: 503 }), 'C'), retry: { backoffMs: 50_000, transientAttempts: 3 } },
      { id: 'vote', kind: 'CONTROL_MERGE', config: { policy: 'N_OF_M', n: 2, inputs: ['a', 'b', 'c'] } },
    ],
    edges: wires('quick.text>vote.a', 'slow.text>vote.b', 'busy.text>vote.c'),
  });
  await button(page, 'Run').click();
  await expect(editor.node('slow')).toContainText('Once upon');
  await expect(editor.node('vote')).toContainText('1 of 3, needs 2');
  await expect(editor.node('busy')).toContainText(/attempt 2 of 3, next in \d+s/);
  await button(page, 'Stop').click();
  await expect(status(page)).toHaveText('Canceled');

  await button(page, 'More ways to run').click();
  await page.getByRole('menuitem', { name: 'Run what is left' }).click();
  (await streamer.call(1)).release();
  await expect(editor.node('vote')).toContainText('Completed· 2 of 3');
  await expect(editor.node('busy')).toContainText('not needed');
});

test('items show their progress, and one is run again alone', async ({ page, weir, provider }) => {
  let isMended = false;
  const model = provider.model(({ prompt }) => ({
    hold: prompt === 'c',
    status: prompt === 'b' && !isMended ? 400 : 0,
  }));
  const editor = await EditorPage.open(page, weir, {
    inputs: { words: { type: 'list<text>', default: ['a', 'b'] } },
    nodes: [{ ...ask('write', model, '{{ word }}'), each: 'word' }],
    edges: wires('$inputs.words>write.word'),
    outputs: { all: 'write.text' },
  });
  await button(page, 'Run').click();
  await button(page, 'Add item').click();
  await page.getByRole('textbox', { name: 'Item 2' }).fill('c');
  await button(page.getByRole('dialog'), 'Run').click();
  await expect(editor.node('write')).toContainText(/1 of 3.*1 failed/s);
  await model.call(2);
  for (const call of model.calls) call.release();
  await expect(panel(page)).toContainText('write[1]: the provider refused the call');

  await editor.select('write');
  await page.getByRole('radio', { name: 'Failed' }).click();
  await panel(page).getByRole('list', { name: 'Items' }).getByRole('button').click();
  await expect(output(page, 'word')).toContainText('b');
  await expectAccessible(page);
  isMended = true;
  await button(page, 'Re-run this item').click();
  await expect(editor.node('write')).toContainText('Completed· 3 of 3');
  expect(model.calls.slice(3).map(({ prompt }) => prompt)).toEqual(['b']);
});

test('10,000 items and a large value draw only what is in sight', async ({ page, weir }) => {
  const code = 'return Array.from({ length: 10000 }, (_, n) => ({ n, note: "x".repeat(120) }))';
  const editor = await EditorPage.open(page, weir, {
    nodes: [
      { id: 'rows', kind: 'TRANSFORM_SCRIPT', config: { code, type: 'list<json>' } },
      { id: 'name', kind: 'TRANSFORM_TEMPLATE', each: 'row', config: { template: 'Row {{ row.n }}' } },
    ],
    edges: wires('rows.value>name.row'),
    outputs: { rows: 'rows.value' },
  });
  await button(page, 'Run').click();
  await expect(editor.node('name')).toContainText('Completed· 10,000 of 10,000');
  await button(panel(page), 'Load (1.4 MB)').click();
  await expect(output(page, 'rows')).toContainText('Show more (9,950 left)');

  await editor.select('name');
  const items = panel(page).getByRole('list', { name: 'Items' }).getByRole('button');
  await items.first().hover();
  await page.mouse.wheel(0, 400_000);
  await items.filter({ hasText: 'Row 9999' }).click();
  await expect(output(page, 'row')).toContainText('n: 9999');
  expect(await items.count()).toBeLessThan(30);
});

test('a refused run says why, and offers a dry run', async ({ page, weir }) => {
  const editor = await EditorPage.open(page, weir, { nodes: [ask('ask', { ref: 'nowhere/model' }, '')] });
  await button(page, 'Run').click();
  await page
    .getByRole('dialog', { name: 'Mend 1 problem first' })
    .getByRole('button', { name: /ask.prompt/ })
    .click();
  await expect(page.getByRole('textbox', { name: 'Prompt', exact: true })).toBeFocused();
  await page.keyboard.type('Hello');
  await page.keyboard.press('Control+Enter');

  const refusal = page.getByRole('dialog', { name: 'This workflow needs a model' });
  await expect(refusal.getByRole('link', { name: 'Open connections' })).toBeVisible();
  await expectAccessible(page);
  await button(refusal, 'Dry run instead').click();
  await expect(status(page)).toHaveText('Dry runCompleted');
  await expect(editor.node('ask')).toContainText('Completed');
});

test('the run form takes a dropped file, and holds back what does not fit', async ({ page, weir }) => {
  const types = { photo: 'image', rows: 'list<json>', size: 'number', loud: 'boolean' };
  await EditorPage.open(page, weir, {
    inputs: Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }])),
    outputs: Object.fromEntries(Object.keys(types).map((name) => [name, `$inputs.${name}`])),
  });
  await button(page, 'Run').click();
  const form = page.getByRole('dialog');
  const devtools = await page.context().newCDPSession(page);
  async function drop(name: string, bytes: Uint8Array | string) {
    const path = test.info().outputPath(name);
    await writeFile(path, bytes);
    const point = await centerOf(form.getByLabel('photo', { exact: true }));
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await devtools.send('Input.dispatchDragEvent', { type, ...point, data });
    }
  }
  await drop('fake.png', 'not a picture');
  await expect(form).toContainText('fake.png is not an image.');
  await drop('海边.png', placeholderImage().bytes);
  await expect(form.getByRole('img', { name: '海边.png' })).toBeVisible();

  await form.getByLabel('size').fill('１２');
  await form.getByLabel('loud').selectOption('False');
  await form.getByLabel('rows').fill('{}');
  await button(form, 'Run').click();
  await expect(form).toContainText('This must be list<json>, but it is an object.');
  await form.getByLabel('rows').fill('[1]');
  await page.keyboard.type(',');
  await button(form, 'Run').click();
  await expect(form.getByLabel('rows')).toBeFocused();
  await page.keyboard.press('Backspace');
  await button(form, 'Run').click();
  await expect(panel(page).locator('[data-value] dd')).toContainText(['海边.png', '0: 1', '12', 'false']);
});
