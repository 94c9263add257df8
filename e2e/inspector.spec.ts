import type { Page } from '@playwright/test';
import { definitionOf, KINDS } from '@weir/core';
import { EditorPage } from './support/editor.ts';
import { expect, expectAccessible, test } from './support/test.ts';

const panel = (page: Page) => page.getByRole('complementary', { name: 'Inspector' });
const box = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

async function retype(page: Page, name: string, text: string) {
  await box(page, name).click();
  await page.keyboard.press('Control+A');
  await page.keyboard.type(text);
}

const STORY = {
  inputs: { topic: { type: 'text', default: 'tides' } },
  nodes: [
    { id: 'ask', kind: 'AI_GENERATE', config: { prompt: 'On {{ topic }}' } },
    { id: 'show', kind: 'TRANSFORM_TEMPLATE', config: { template: '{{ story }}' } },
  ],
  edges: [
    { from: '$inputs.topic', to: 'ask.topic' },
    { from: 'ask.text', to: 'show.story' },
  ],
};

test('every kind has a form with all of its settings', async ({ page, weir }) => {
  const nodes = KINDS.map((kind, index) => ({
    id: kind,
    kind,
    position: { x: (index % 4) * 200, y: (index >> 2) * 160 },
  }));
  const editor = await EditorPage.open(page, weir, { nodes });
  for (const kind of KINDS) {
    await editor.node(kind).click({ position: { x: 30, y: 8 } });
    await expect(panel(page).getByRole('heading')).toHaveText(kind);
    const { fields, config } = definitionOf(kind);
    const labels = Object.values(fields).flatMap(({ label, applies }) =>
      applies?.(config.parse({})) === false ? [] : label,
    );
    await expect.poll(() => panel(page).locator('label').allTextContents()).toEqual(expect.arrayContaining(labels));
  }
});

test('a schema is built from fields, from an example and as JSON', async ({ page, weir }) => {
  const editor = await EditorPage.open(page, weir, STORY);
  const schema = async () => (await editor.saved()).nodes[0].config.schema;
  await editor.select('ask');
  await button(page, 'Add a schema').click();
  await button(page, 'Add field').click();
  await page.keyboard.type('mood');
  await page.keyboard.press('Tab');
  await page.getByLabel('Type of mood').selectOption('Choice');
  await retype(page, 'Choices of mood', 'calm, wild');
  await expectAccessible(page);
  await button(page, 'Done').click();
  await expect(editor.output('ask.json')).toBeVisible();
  expect(await schema()).toEqual({
    type: 'object',
    properties: { mood: { type: 'string', enum: ['calm', 'wild'] } },
    required: ['mood'],
    additionalProperties: false,
  });

  await button(page, 'Edit schema').click();
  await page.getByRole('tab', { name: 'From an example' }).click();
  await retype(page, 'Example', '{"parts": [{"title": "One"}]}');
  await button(page, 'Replace the schema').click();
  await expect(page.getByLabel('Type of title')).toHaveValue('string');
  await page.getByRole('tab', { name: 'JSON' }).click();
  await box(page, 'JSON Schema').click();
  await page.keyboard.type('oops');
  await expect(page.getByRole('dialog')).toContainText('Not applied. This is not JSON');
  await button(page, 'Done').click();
  expect((await schema()).properties.parts.items.required).toEqual(['title']);
});

test('a template completes from the schema upstream, and previews against the last run', async ({ page, weir }) => {
  const schema = { type: 'object', properties: { headline: { const: 'High water' } }, required: ['headline'] };
  const editor = await EditorPage.open(page, weir, {
    ...STORY,
    nodes: [{ ...STORY.nodes[0], config: { prompt: 'On {{ topic }}', schema } }, STORY.nodes[1]],
    edges: [STORY.edges[0], { from: 'ask.json', to: 'show.story' }],
  });
  await editor.select('show');
  await retype(page, 'Template', 'News: {{ st');
  await page.getByRole('option', { name: 'story' }).click();
  await page.keyboard.type('.');
  await page.getByRole('option', { name: 'headline' }).click();
  await page.keyboard.type(' }}!');
  await expect(box(page, 'Template')).toHaveText('News: {{ story.headline }}!');

  await page.keyboard.press('Control+Shift+Enter');
  await expect(editor.node('show')).toContainText('News: High water!');
  await page.getByRole('tab', { name: 'Settings' }).click();
  const preview = page.getByRole('region', { name: 'Preview, with the dry run’s values' });
  await retype(page, 'Template', '{{ story.headline | upcase }}');
  await expect(preview).toContainText('HIGH WATER');
  await retype(page, 'Template', '{{ story.byline }}');
  await expect(preview).toContainText('"story.byline", but it is missing');
  await expectAccessible(page);
});

test('renaming a node, a port, a case or an input keeps its wires', async ({ page, weir }) => {
  const editor = await EditorPage.open(page, weir, {
    inputs: { n: { type: 'number' } },
    nodes: [
      { id: 'fork', kind: 'CONTROL_BRANCH', config: { cases: [{ name: 'big', when: 'value > 9' }] } },
      { id: 'join', kind: 'CONTROL_MERGE', config: { inputs: ['a'] } },
    ],
    edges: [
      { from: '$inputs.n', to: 'fork.value' },
      { from: 'fork.big', to: 'join.a' },
    ],
  });
  await editor.select('fork');
  await retype(page, 'ID', 'join\n');
  await expect(panel(page)).toContainText('The name “join” is taken.');
  await retype(page, 'ID', 'sort\n');
  await expect(box(page, 'ID')).toBeFocused();
  await retype(page, 'Name of case 1', 'large');
  await editor.select('join');
  await retype(page, 'Name of input 1', 'first');
  await editor.select('$inputs');
  await retype(page, 'Name of input 1', 'size\n');
  await expectAccessible(page);
  expect(await editor.savedWires()).toEqual(['$inputs.size>sort.value', 'sort.large>join.first']);
});

test('a problem is shown at its field, and the problem list leads there', async ({ page, weir }) => {
  const config = { prompt: 'Hi', temperature: 7, promt: 'typo' };
  const editor = await EditorPage.open(page, weir, { nodes: [{ id: 'ask', kind: 'AI_GENERATE', config }] });
  await button(page, '2 problems').click();
  await page.getByRole('button', { name: /ask\.temperature/ }).click();
  await expect(box(page, 'Temperature')).toBeFocused();
  await expect(box(page, 'Temperature')).toHaveAccessibleDescription(/^Too big/);
  await retype(page, 'Temperature', '0.50');
  await expect(box(page, 'Temperature')).toHaveValue('0.50');
  await retype(page, 'Timeout in seconds', '1.5');
  await retype(page, 'Content attempts', '0');
  await expect(panel(page)).toContainText('Not applied. The range is 1 to 100.');
  await expectAccessible(page);
  await button(page, 'Remove').click();
  const [node] = (await editor.saved()).nodes;
  expect(node).toMatchObject({ timeoutMs: 1500 });
  expect([node.config, node.retry]).toEqual([{ prompt: 'Hi', temperature: 0.5 }, undefined]);
});

test('typing touches no other node, and is one step of undo', async ({ page, weir }) => {
  const editor = await EditorPage.open(page, weir, STORY);
  await editor.select('ask');
  await box(page, 'Prompt').click();
  const changes = await editor.node('show').evaluateHandle((node) => {
    const seen: string[] = [];
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver((records) => seen.push(...records.map(({ type }) => type))).observe(node, everything);
    return seen;
  });
  await page.keyboard.type(', briefly');
  await expect(editor.node('ask')).toContainText('briefly');
  expect(await changes.jsonValue()).toEqual([]);
  await button(page, 'Undo').click();
  await expect(box(page, 'Prompt')).toHaveText('On {{ topic }}');
  await expect(button(page, 'Undo')).toBeDisabled();
});

test('input methods work in every kind of field, also while a save comes back', async ({ page, weir }) => {
  const editor = await EditorPage.open(page, weir, STORY);
  const devtools = await page.context().newCDPSession(page);
  const compose = (text: string) =>
    devtools.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
  /** What was typed just before is saved in the middle of the composition. */
  async function type(steps: string[], result: string) {
    await page.keyboard.type('_');
    for (const step of steps) {
      await compose(step);
      await editor.saved();
    }
    await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
    await devtools.send('Input.insertText', { text: result });
  }
  await editor.select('ask');
  await box(page, 'Prompt').click();
  await type(['n', 'ni hao'], '你好');
  await type(['ㅎ', '한'], '한');
  await box(page, 'Label').click();
  await type(['に', 'にほん'], '日本');
  await box(page, 'ID').click();
  await type(['w', 'wen'], '问');
  await page.keyboard.press('Enter');
  const [node] = (await editor.saved()).nodes;
  expect(node).toMatchObject({ id: 'ask_问', label: '_日本', config: { prompt: 'On {{ topic }}_你好_한' } });
});
