import { centerOf, EditorPage } from './support/editor.ts';
import { expect, expectAccessible, test } from './support/test.ts';
import { shouting, withLooseNodes } from './support/workflows.ts';

test('a newcomer builds five nodes from the palette and from loose wires, and dry-runs them', async ({
  page,
  weir,
}) => {
  const editor = await EditorPage.open(page, weir);
  await expect(page.locator('[data-kind]')).toHaveCount(15);
  await editor.add('AI_GENERATE', 0.32, 0.2);
  await editor.add('AI_STREAM', 0.32, 0.42);
  await editor.add('CONTROL_MERGE', 0.6, 0.25);
  await editor.drag(editor.output('$inputs.+'), editor.node('generate'));
  await editor.drag(editor.output('$inputs.input'), editor.node('stream'));
  await editor.connect('generate.text', 'merge.a');
  await editor.drag(editor.output('stream.text'), editor.node('merge'));
  await editor.node('merge').getByRole('button', { name: 'Any' }).click();

  await editor.drag(editor.output('merge.value'), await editor.spot(0.25, 0.7));
  await expect(page.getByRole('option', { name: /^Embed/ })).toBeVisible();
  await expect(page.getByRole('option', { name: /^Transcribe/ })).toHaveCount(0);
  await expectAccessible(page);
  await editor.pick('speak');
  await editor.drag(editor.output('speak.audio'), await editor.spot(0.55, 0.7));
  await editor.pick('transcribe');
  await editor.connect('transcribe.text', '$outputs.+');

  await expect(page.getByRole('button', { name: 'No problems' })).toBeVisible();
  expect(await editor.savedWires()).toEqual([
    '$inputs.input>generate.input',
    '$inputs.input>stream.input',
    'generate.text>merge.a',
    'merge.value>speak.text',
    'speak.audio>transcribe.audio',
    'stream.text>merge.b',
  ]);
  const run = await weir.run(await editor.saved(), { dryRun: true, inputs: { input: 'weirs' } });
  expect(run).toMatchObject({ status: 'COMPLETED', outputs: { text: expect.any(String) } });
});

test('ports that cannot take a wire dim and say why, and a drop on one changes nothing', async ({ page, weir }) => {
  const editor = await EditorPage.open(page, weir, withLooseNodes);
  await editor.hold(editor.output('shout.text'), editor.input('listen.audio'));
  await expect(editor.input('listen.audio')).toHaveCSS('opacity', '0.3');
  await expect(editor.input('race.a')).toHaveCSS('opacity', '1');
  await expect(editor.node('listen')).toContainText('takes audio');
  await expect(editor.node('ask')).toContainText('would loop');
  await page.mouse.up();
  await expect(page.getByRole('alert')).toContainText('shout.text gives text, but listen.audio takes audio.');

  await editor.drag(editor.output('shout.text'), editor.node('ask'));
  await expect(page.getByRole('alert').last()).toContainText('would make a loop');
  await expect(page.getByRole('button', { name: 'Undo' })).toBeDisabled();
});

test('a merge keeps a spare port, and its policy is set on the node', async ({ page, weir }) => {
  const editor = await EditorPage.open(page, weir, withLooseNodes);
  await editor.connect('ask.text', 'race.+');
  await expect(editor.input('race.c')).toBeVisible();
  await expect(editor.input('race.+')).toBeVisible();
  await editor.node('race').getByRole('button', { name: 'N of M' }).click();
  await expect(editor.node('race')).toContainText('Needs 2 of 3');
  await editor.node('race').getByRole('button', { name: 'Need one more' }).click();
  expect((await editor.saved()).nodes.at(-1).config).toEqual({ inputs: ['a', 'b', 'c'], policy: 'N_OF_M', n: 3 });
});

test('a wire takes a node in its middle, moves to another port, and comes off', async ({ page, weir }) => {
  const editor = await EditorPage.open(page, weir, withLooseNodes);
  const middle = await centerOf(editor.wire('ask.text', 'shout.text'));
  await page.mouse.move(middle.x, middle.y);
  await page.getByRole('button', { name: 'Insert a node' }).click();
  await editor.pick('approve');
  expect(await editor.savedWires()).toEqual([
    '$inputs.topic>ask.topic',
    'ask.text>pass_or_approve.value',
    'pass_or_approve.value>shout.text',
  ]);
  await page.keyboard.press('ControlOrMeta+z');

  const end = (to: string) => editor.wire('ask.text', to).locator('.react-flow__edgeupdater-target');
  await editor.drag(end('shout.text'), editor.input('race.b'));
  expect(await editor.savedWires()).toEqual(['$inputs.topic>ask.topic', 'ask.text>race.b']);
  await editor.drag(end('race.b'), await editor.spot(0.5, 0.1));
  expect(await editor.savedWires()).toEqual(['$inputs.topic>ask.topic']);
});

test('everything is done by keyboard: adding, wiring, moving, finding and deleting', async ({ page, weir }) => {
  const editor = await EditorPage.open(page, weir, shouting);
  const { keyboard } = page;
  await keyboard.press('n');
  await editor.pick('embed');
  await expect(editor.node('embed')).toBeFocused();
  await keyboard.press('c');
  await editor.pick('shout.text embed.text');
  await expect(editor.node('embed')).toBeFocused();
  await keyboard.press('c');
  await editor.pick('new output');
  const { outputs, nodes } = await editor.saved();
  expect(outputs.embedding).toBe('embed.embedding');
  expect(await editor.savedWires()).toContain('shout.text>embed.text');

  await keyboard.press('ArrowRight');
  await expect.poll(async () => (await editor.saved()).nodes[2].position.x).toBe(nodes[2].position.x + 5);

  await keyboard.press('ControlOrMeta+k');
  await editor.pick('upcase');
  await expect(editor.node('shout')).toBeFocused();
  await keyboard.press('Enter');
  await expect(page.locator('[data-inspector] :focus')).toBeVisible();
  await keyboard.press('Escape');
  await expect(editor.node('shout')).toBeFocused();
  await keyboard.press('c');
  await editor.pick('insert ask.text');
  await editor.pick('script');
  await expect(editor.node('script')).toBeFocused();
  expect(await editor.savedWires()).toContain('script.value>shout.text');
  await keyboard.press('ControlOrMeta+z');

  await editor.node('ask').focus();
  await keyboard.press('Tab');
  await keyboard.press('Enter');
  await keyboard.press('Delete');
  expect(await editor.savedWires()).toEqual(['$inputs.topic>ask.topic']);

  await keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Wire the selected node');
  await expectAccessible(page);
});
