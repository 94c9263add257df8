import type { Locator } from '@playwright/test';
import { KINDS } from '@weir/core';
import { EditorPage } from './support/editor.ts';
import { expect, expectAccessible, test } from './support/test.ts';

async function expectToPlay(player: Locator) {
  await player.focus();
  await player.press('Space');
  await expect.poll(() => player.evaluate((media: HTMLMediaElement) => media.currentTime)).toBeGreaterThan(0);
}

test('a workflow of all 15 kinds runs for real, and its media plays', async ({ page, weir, provider }) => {
  const model = provider.model().ref;
  const nodes = Object.entries({
    read: ['TRANSFORM_EXTRACT', {}],
    brief: ['TRANSFORM_TEMPLATE', { template: 'About {{ text }}' }],
    write: ['AI_GENERATE', { model, prompt: '{{ text }}' }],
    tell: ['AI_STREAM', { model, prompt: '{{ text }}' }],
    race: ['CONTROL_MERGE', { policy: 'ANY', losers: 'keep', inputs: ['a', 'b'] }],
    embed: ['AI_EMBED', { model }],
    draw: ['AI_IMAGE', { model, prompt: '{{ text }}' }],
    film: ['AI_VIDEO', { model: provider.videoModel().ref, prompt: 'Pan' }],
    speak: ['AI_TTS', { model, format: 'wav' }],
    hear: ['AI_STT', { model }],
    clone: ['AI_TTS_CREATE_VOICE', { model: provider.voiceModel().ref, name: 'Narrator' }],
    narrate: ['AI_TTS_SYNTHESIZE', {}],
    count: ['TRANSFORM_SCRIPT', { inputs: { text: 'text' }, code: 'return text.length', type: 'number' }],
    fork: ['CONTROL_BRANCH', { cases: [{ name: 'some', when: 'value > 0' }] }],
    pass: ['CONTROL_NOOP', {}],
  }).map(([id, [kind, config]]) => ({ id, kind, config }));
  expect(nodes.map(({ kind }) => kind).sort()).toEqual(KINDS.toSorted());
  const feeds = {
    '$inputs.notes': ['read.input'],
    'read.value': ['brief.text'],
    'brief.text': ['write.text', 'tell.text'],
    'write.text': ['race.a'],
    'tell.text': ['race.b'],
    'race.value': ['embed.text', 'draw.text', 'speak.text'],
    'draw.image': ['film.image'],
    'speak.audio': ['hear.audio', 'clone.sample'],
    'hear.text': ['narrate.text', 'count.text'],
    'clone.voice': ['narrate.voice'],
    'count.value': ['fork.value'],
    'fork.some': ['pass.value'],
  };
  await EditorPage.open(page, weir, {
    inputs: { notes: { type: 'file' } },
    nodes,
    edges: Object.entries(feeds).flatMap(([from, targets]) => targets.map((to) => ({ from, to }))),
    outputs: {
      text: 'race.value',
      picture: 'draw.image',
      clip: 'film.video',
      speech: 'narrate.audio',
      voice: 'clone.voice',
      vectors: 'embed.embedding',
      length: 'pass.value',
    },
  });

  await page.getByRole('button', { name: 'Run', exact: true }).click();
  const form = page.getByRole('dialog');
  const choosing = page.waitForEvent('filechooser');
  await form.getByLabel('notes').click();
  await (await choosing).setFiles({ name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('the tides') });
  await expect(form.getByRole('link', { name: 'Download notes.txt' })).toBeVisible();
  await expectAccessible(page);
  await form.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('status', { name: 'Run status' })).toHaveText('Completed');
  await expect(page.locator('.react-flow__node > [data-status="COMPLETED"]')).toHaveCount(15);

  const output = (name: string) => page.locator(`[data-value="${name}"]`);
  await expect(output('text')).toContainText('Reply to: About the tides');
  await expect(output('voice')).toContainText('Narrator');
  await expect(output('vectors')).toContainText('1 vector of 8 dimensions');
  await expect(output('length')).toContainText('22');
  const picture = output('picture').getByRole('img');
  await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
  await expectToPlay(output('clip').locator('video'));
  await expectToPlay(output('speech').locator('audio'));
  const address = await output('picture').getByRole('link', { name: 'Download' }).getAttribute('href');
  expect((await page.request.get(address ?? '')).headers()['content-type']).toBe('image/png');
  await expectAccessible(page);

  await test.step('the voice that it made can be picked in a later run', async () => {
    await EditorPage.open(page, weir, {
      inputs: { voice: { type: 'voice' } },
      nodes: [{ id: 'greet', kind: 'AI_TTS_SYNTHESIZE', config: { text: 'Hello' } }],
      edges: [{ from: '$inputs.voice', to: 'greet.voice' }],
    });
    await page.keyboard.press('Control+Enter');
    await form.getByLabel('voice').selectOption('Narrator · voices');
    await form.getByRole('button', { name: 'Run', exact: true }).click();
    await expectToPlay(page.locator('.react-flow__node audio'));
  });
});
