// What users run: templates, scripts, branches, model calls, large values, long lists and long documents.
import { makePdf } from '../apps/api/src/sandbox/testing/documents.ts';
import { flow, medianMs, node, range, report, runnerFor, withWeir } from './support/measure.mjs';
import { chain } from './support/shapes.mjs';

const LINKS = {
  templates: { make: () => node('TRANSFORM_TEMPLATE', { template: '{{ text }}' }), input: 'text', output: 'text' },
  scripts: {
    make: () => node('TRANSFORM_SCRIPT', { inputs: { text: 'text' }, code: 'return text.trim();', type: 'text' }),
    input: 'text',
    output: 'value',
  },
  branches: {
    make: () => node('CONTROL_BRANCH', { cases: [{ name: 'some', when: 'value.length > 0' }] }),
    input: 'value',
    output: 'some',
  },
  'instant model calls': {
    make: () => node('AI_GENERATE', { model: 'chat/scripted', prompt: 'Say a word.' }),
    input: 'after',
    output: 'text',
  },
};

const FEW = { calls: 3, warmUpMs: 0 };

await withWeir(async (weir, provider) => {
  const time = async (workflow, inputs, options) => {
    const run = await runnerFor(weir, workflow);
    return medianMs(() => run(inputs), options);
  };

  for (const [name, link] of Object.entries(LINKS)) {
    report(`Chain of 100 ${name}`, await time(chain(100, link, 'text'), { value: 'water' }, { calls: 7 }), 'ms');
  }

  const large = { value: 'a line of plain words\n'.repeat(5e6 / 22) };
  report('5 MB through 50 NOOPs', await time(chain(50, undefined, 'text'), large, FEW), 'ms');
  for (const name of ['templates', 'scripts']) {
    report(`5 MB through 50 ${name}`, await time(chain(50, LINKS[name], 'text'), large, FEW), 'ms');
  }

  const itemNodes = { ...LINKS, 'instant model calls': { ...LINKS['instant model calls'], input: 'text' } };
  itemNodes['instant model calls'].make = () => node('AI_GENERATE', { model: 'chat/scripted', prompt: '{{ text }}' });
  for (const name of ['templates', 'scripts', 'instant model calls']) {
    const link = itemNodes[name];
    const workflow = chain(1, { ...link, make: () => ({ ...link.make(), each: link.input }) }, 'list<text>');
    for (const items of [1000, 10_000]) {
      const value = range(items).map((index) => `item ${index}`);
      report(`each: ${items.toLocaleString('en')} ${name}`, await time(workflow, { value }, FEW), 'ms');
      provider.calls.length = 0;
    }
  }

  const read = flow(
    { read: node('TRANSFORM_EXTRACT', { mode: 'document' }) },
    { inputs: { file: 'file' }, wires: ['$inputs.file -> read.input'], outputs: { text: 'read.value' } },
  );
  for (const pages of [50, 500]) {
    const lines = (page) =>
      range(45).map((line) => `Page ${page}, line ${line}: the water level at the upper gauge held.`);
    const file = await weir.upload('long.pdf', makePdf(range(pages).map((page) => lines(page).join('\n'))));
    report(`Text of a ${pages}-page PDF`, await time(read, { file }, FEW), 'ms');
  }
});
