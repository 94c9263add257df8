import { readdirSync, readFileSync } from 'node:fs';
import { formatWorkflow } from '@weir/core';
import { expect, test } from 'vitest';
import { useWeir } from '../testing/use-weir.ts';

const textOf = (name) => readFileSync(`examples/${name}.json`, 'utf8');
const example = (name) => JSON.parse(textOf(name));
const names = readdirSync('examples').flatMap((file) => /^(.*)\.json$/.exec(file)?.[1] ?? []);

let script = (_call) => ({});
const t = useWeir((provider) => {
  const { ref } = provider.model((call) => script(call));
  return { config: { defaults: { text: ref, embed: ref, speech: ref } } };
});
const json = (value) => ({ text: JSON.stringify(value) });

test.each(names)('%s is written as Weir writes files, and dry-runs with no input', async (name) => {
  expect(textOf(name)).toBe(formatWorkflow(example(name)));
  const run = await t.weir.run(example(name), { dryRun: true });
  expect([run.status, run.calls, Object.keys(run.outputs)]).toEqual([
    'COMPLETED',
    0,
    Object.keys(example(name).outputs),
  ]);
});

test('report-to-speech reads the summary aloud', async () => {
  const analysis = { title: 'The river', summary: 'It rose.', findings: ['Up.'] };
  script = ({ body }) => (body.messages ? json(analysis) : {});
  const { outputs } = await t.weir.run(example('report-to-speech'));
  expect(outputs).toMatchObject({ analysis, speech: { mime: 'audio/wav' } });
  expect(outputs.embedding.vectors.length).toBeGreaterThan(1);
  expect(t.provider.calls.find(({ path }) => path.endsWith('speech')).prompt).toBe('The river. It rose.');
});

test('caption-race takes the first caption', async () => {
  script = ({ prompt }) => ({ text: 'Light reading.', hold: !prompt.includes('witty') });
  const { outputs, nodes } = await t.weir.run(example('caption-race'));
  expect([outputs.caption, nodes.plain.status, nodes.poetic.status]).toEqual([
    'Light reading.',
    'CANCELED',
    'CANCELED',
  ]);
});

test('two-of-three-vote decides without a judge that fails', async () => {
  script = ({ body }) =>
    body.messages[0].content.includes('sceptic') ? { status: 400 } : json({ reason: 'Yes.', isTrue: true });
  expect((await t.weir.run(example('two-of-three-vote'))).outputs.verdict).toBe('true');
});

test('shorten-if-long asks the model only about a long message', async () => {
  script = () => ({ text: 'Gauge mended.' });
  const long = await t.weir.run(example('shorten-if-long'));
  const short = await t.weir.run(example('shorten-if-long'), { inputs: { message: 'All well.' } });
  expect([long.outputs.notice, short.outputs.notice, short.calls]).toEqual([
    'Notice: Gauge mended.',
    'Notice: All well.',
    0,
  ]);
});

test('word-count runs for real with no model', async () => {
  const document = await t.weir.upload('notes.txt', 'Water, water and a river.');
  const { outputs } = await t.weir.run(example('word-count'), { inputs: { document } });
  expect(outputs.report).toBe('5 words. The most frequent long ones:\n\n- water (2)\n- river (1)');
});

test('question-bank lets through neither two right answers nor a repeated question', async () => {
  const ask = (question, right = [0]) =>
    json({ question, options: [0, 1, 2, 3].map((at) => ({ text: `${at}`, correct: right.includes(at) })) });
  script = ({ prompt }) => {
    if (prompt.includes('too like')) return ask('Why do rivers meander?');
    return prompt.includes('Exactly one') ? ask('What is a weir?') : ask('What is a weir?', [0, 1]);
  };
  const { outputs, calls } = await t.weir.run(example('question-bank'), { inputs: { count: 2 } });
  expect(outputs.bank.map(({ id }) => id)).toEqual(['Q1', 'Q2']);
  expect([outputs.bank.map(({ question }) => question).sort(), calls]).toEqual([
    ['What is a weir?', 'Why do rivers meander?'],
    5,
  ]);
});
