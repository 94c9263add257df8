import { execFile } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { transform } from 'esbuild';
import { isInstalled } from '../apps/api/src/testing/programs.ts';
import { flow, node } from '../packages/core/src/testing/flow.ts';
import { EditorPage } from './support/editor.ts';
import { expect, expectAccessible, test } from './support/test.ts';

// biome-ignore lint/suspicious/noTemplateCurlyInString: it must arrive as text
const AWKWARD = 'It\'s "$(echo ran)" `echo ran` ${HOME} {x} !! \\n\n\t\x1b[2J\u2028\u202e 你好 🌊';
const OPTIONS = JSON.parse('{ "__proto__": { "a b": [true, null, 1e21] }, "it\'s": {} }');

const echo = {
  ...flow(
    {
      read: node('TRANSFORM_EXTRACT', { mode: 'document' }, { each: 'input' }),
      text: node('CONTROL_NOOP'),
      options: node('CONTROL_NOOP'),
      count: node('CONTROL_NOOP'),
    },
    {
      wires: [
        '$inputs.文档 -> read.input',
        '$inputs.text -> text.value',
        '$inputs.options -> options.value',
        '$inputs.count -> count.value',
      ],
      outputs: { read: 'read.value', text: 'text.value', options: 'options.value', count: 'count.value' },
    },
  ),
  inputs: {
    文档: { type: 'list<file>' },
    text: { type: 'text', default: AWKWARD },
    options: { type: 'json', default: OPTIONS },
    count: { type: 'number' },
  },
};

const RUNNERS = {
  curl: { needs: ['bash', 'curl'], command: async (code: string) => ['bash', '-c', code] },
  Python: { needs: ['python3'], command: async (code: string) => ['python3', '-c', code] },
  TypeScript: {
    needs: [],
    command: async (code: string) => [
      process.execPath,
      '--input-type=module',
      '-e',
      (await transform(code, { loader: 'ts' })).code,
    ],
  },
};

for (const [language, { needs, command }] of Object.entries(RUNNERS)) {
  test(`the ${language} snippet works as copied, and keeps text as text`, async ({ page, context, weir }, {
    outputDir,
  }) => {
    test.skip(!needs.every(isInstalled));
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    const { id } = await weir.post('/workflows', { workflow: echo });
    // The snippets are for the published version, whatever the draft has become.
    await weir.call('PUT', `/workflows/${id}/draft`, { workflow: flow({}) });
    await new EditorPage(page, weir, id).goto();
    await page.getByRole('button', { name: 'Use', exact: true }).click();
    await page.getByRole('tab', { name: language }).click();
    await expect(page.getByRole('dialog')).toContainText('It uploads 文档.pdf');
    await page.getByRole('button', { name: 'Copy the code' }).click();
    await expect(page.getByText('Copied').first()).toBeVisible();

    await mkdir(outputDir, { recursive: true });
    await writeFile(join(outputDir, '文档.pdf'), 'A document');
    const [program = '', ...args] = await command(await page.evaluate(() => navigator.clipboard.readText()));
    const env = { ...process.env, WEIR_API_KEY: weir.key };
    const printed = JSON.parse((await promisify(execFile)(program, args, { cwd: outputDir, env })).stdout);
    const expected = { read: ['A document'], text: AWKWARD, options: OPTIONS, count: 1 };
    expect(JSON.stringify(printed.outputs ?? printed)).toBe(JSON.stringify(expected));
  });
}

test('the panel says when the workflow is not published, and leads to publishing it', async ({ page, weir }) => {
  await EditorPage.open(page, weir, echo);
  const open = () => page.getByRole('button', { name: 'Use', exact: true }).click();
  await open();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('not published yet');
  await page.getByRole('tab', { name: 'Python' }).click();
  await expectAccessible(page);
  await page.getByRole('dialog').getByRole('button', { name: 'Publish' }).click();
  await page
    .getByRole('dialog', { name: /version 1/ })
    .getByRole('button', { name: 'Publish' })
    .click();
  await open();
  await expect(page.getByRole('dialog')).toContainText('latest published version, now 1');
  await expect(page.getByRole('dialog').getByRole('alert')).toBeHidden();
});
