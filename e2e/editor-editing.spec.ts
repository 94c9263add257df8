import type { Page } from '@playwright/test';
import { boxOf, centerOf, EditorPage } from './support/editor.ts';
import { expect, expectAccessible, test } from './support/test.ts';
import { shouting, withLooseNodes } from './support/workflows.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const cards = (page: Page) => page.locator('.react-flow__node-card');

test('a box selects, and each drag, duplicate, delete and layout is one step of undo', async ({ page, weir }) => {
  const editor = await EditorPage.open(page, weir, shouting);
  const original = await editor.saved();
  await page.keyboard.down('Shift');
  await editor.drag(await editor.spot(0.25, 0.2), await editor.spot(0.7, 0.7));
  await page.keyboard.up('Shift');
  await expect(page.locator('.react-flow__node.selected')).toHaveCount(2);

  const from = await centerOf(editor.node('ask'));
  await editor.drag(from, { x: from.x, y: from.y + 150 });
  const moved = await editor.saved();
  expect(moved.nodes[0].position.y).toBeGreaterThan(100);
  expect(moved.nodes[1].position.y).toBe(moved.nodes[0].position.y);

  await page.keyboard.press('ControlOrMeta+d');
  expect(await editor.savedWires()).toContain('ask_2.text>shout_2.text');
  await page.getByRole('button', { name: 'Delete the selection' }).click();
  await expect(cards(page)).toHaveCount(4);
  await page.getByRole('button', { name: 'Tidy up the layout' }).click();
  await expect.poll(async () => (await editor.saved()).terminals).not.toEqual(original.terminals);

  for (let step = 0; step < 4; step++) await page.keyboard.press('ControlOrMeta+z');
  expect(await editor.saved()).toEqual(original);
  await page.keyboard.press('ControlOrMeta+Shift+z');
  expect(await editor.saved()).toEqual(moved);

  const { x, y } = await editor.spot(0.3, 0.1);
  await page.mouse.dblclick(x, y);
  await editor.pick('branch');
  await expect(editor.node('branch')).toBeFocused();
});

test('nodes are pasted into another tab, and junk is refused', async ({ page, context, weir }) => {
  const source = await EditorPage.open(page, weir, shouting);
  await source.select('ask');
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+c');

  const tab = await context.newPage();
  const target = await EditorPage.open(tab, weir);
  await tab.keyboard.press('ControlOrMeta+v');
  await expect(cards(tab)).toHaveCount(4);
  const pasted = await target.saved();
  expect(pasted).toMatchObject({ inputs: shouting.inputs, edges: shouting.edges });

  for (const [junk, message] of [
    ['<b>hello</b>', 'The clipboard holds no nodes'],
    ['{"nodes": [{"type": "n8n-nodes-base.set"}], "connections": {}}', 'This is not a Weir workflow'],
  ] as const) {
    await tab.evaluate((text) => navigator.clipboard.writeText(text), junk);
    await tab.keyboard.press('ControlOrMeta+v');
    await expect(tab.getByRole('alert').last()).toContainText(message);
  }
  expect(await target.saved()).toEqual(pasted);
});

test('a note and the name take an input method, while autosave goes on', async ({ page, context, weir }) => {
  const editor = await EditorPage.open(page, weir, shouting);
  const browser = await context.newCDPSession(page);
  async function compose(
    reading: string,
    text: string,
    saved: (draft: typeof shouting & { name: string; notes: { text: string }[] }) => string,
  ) {
    await browser.send('Input.imeSetComposition', {
      text: reading,
      selectionStart: reading.length,
      selectionEnd: reading.length,
    });
    await expect.poll(async () => saved(await editor.saved())).toContain(reading);
    await browser.send('Input.insertText', { text });
  }

  await page.keyboard.press('s');
  await expect(page.getByRole('textbox', { name: 'Note text' })).toBeFocused();
  await compose('shui', '水', ({ notes }) => notes[0]?.text ?? '');
  await compose('せき', '堰', ({ notes }) => notes[0]?.text ?? '');
  const corner = await centerOf(page.locator('.react-flow__resize-control'));
  await editor.drag(corner, { x: corner.x + 80, y: corner.y + 20 });

  await page.getByRole('textbox', { name: 'Workflow name' }).selectText();
  await compose('ㅂ', '보', ({ name }) => name);
  const { name, notes } = await editor.saved();
  expect([name, notes[0].text]).toEqual(['보', '水堰']);
  expect(notes[0].width).toBeGreaterThan(260);
});

test('a problem jumps to its field, a variable grows a port, and no other node is redrawn', async ({ page, weir }) => {
  const nodes = [...withLooseNodes.nodes, { id: 'draw', kind: 'AI_IMAGE', position: { x: 2000, y: 900 } }];
  const editor = await EditorPage.open(page, weir, { ...withLooseNodes, nodes });
  const before = await boxOf(editor.node('ask'));
  await page.getByRole('img', { name: 'Minimap' }).click({ position: { x: 15, y: 15 } });
  await expect.poll(() => boxOf(editor.node('ask'))).not.toEqual(before);

  await page.getByRole('button', { name: '4 problems' }).click();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'draw.prompt: This is empty' }).click();
  await expect(page.getByRole('textbox', { name: 'Prompt' })).toBeFocused();
  await expect(editor.node('draw')).toBeInViewport();

  // React gives an element a new props object whenever the component around it renders.
  const renders = await page.evaluateHandle(() => {
    const propsOf = (element: Element) => Object.entries(element).find(([key]) => key.startsWith('__reactProps'))?.[1];
    const first = [...document.querySelectorAll('.node-card')].map((card) => [card, propsOf(card)] as const);
    return () =>
      first.filter(([card, props]) => propsOf(card) !== props).map(([card]) => card.parentElement?.dataset.id);
  });
  await page.keyboard.type('A ');
  await page.keyboard.insertText('{{ subject }}');
  await expect(editor.input('draw.subject')).toBeVisible();
  expect(await renders.evaluate((redrawn) => redrawn())).toEqual(['draw']);
});

test('the editor and its problems speak Chinese', async ({ page, weir }) => {
  await EditorPage.open(page, weir, withLooseNodes);
  await page.getByRole('button', { name: 'More', exact: true }).click();
  await page.getByRole('menuitemradio', { name: '简体中文' }).click();
  await page.getByRole('button', { name: '3 个问题' }).click();
  await expect(page.getByRole('region', { name: '问题' }).getByRole('button').first()).toHaveText(
    /^listen\.audio \p{Script=Han}/u,
  );
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
  await expect(page.getByRole('button', { name: '语音转文本' })).toBeVisible();
});

test('a large workflow with no positions is laid out, drawn simply from afar and in full up close', async ({
  page,
  weir,
}) => {
  const ids = Array.from({ length: 400 }, (_, index) => `step_${index}`);
  const editor = await EditorPage.open(page, weir, {
    nodes: ids.map((id) => ({ id, kind: 'CONTROL_NOOP' })),
    edges: ids.slice(1).map((id, index) => ({ from: `${ids[index]}.value`, to: `${id}.value` })),
  });
  await expect(page.locator('.node-distant')).toHaveCount(402);
  await expect(page.locator('.wire')).toHaveCount(399);
  await page.keyboard.press('ControlOrMeta+k');
  await editor.pick('step_333');
  await expect(editor.node('step_333')).toBeFocused();
  await expect(editor.input('step_333.value')).toBeInViewport();
  await expect(editor.wire('step_332.value', 'step_333.value')).toBeAttached();
  expect(await cards(page).count()).toBeLessThan(60);
});
