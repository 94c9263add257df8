import { analyze, type Workflow } from '@weir/core';
import { expect, test } from 'vitest';
import { inputShapes, objectOf } from './scope.ts';
import { type Syntax, suggest } from './suggest.ts';

const questions = { type: 'array', items: objectOf({ 题目: { type: 'string' }, answer: { type: 'number' } }) };
const workflow: Workflow = {
  format: 1,
  name: '',
  inputs: { rows: { type: 'list<json>', default: [{ city: 'Oslo' }] } },
  nodes: [
    { id: 'ask', kind: 'AI_GENERATE', config: { prompt: 'Go', schema: objectOf({ questions }) } },
    { id: 'gate', kind: 'CONTROL_NOOP' },
    { id: 'code', kind: 'TRANSFORM_SCRIPT', config: { code: 'return 1' } },
    { id: 'show', kind: 'TRANSFORM_TEMPLATE', each: 'row', config: { template: '{{ quiz }}{{ row }}{{ made }}' } },
  ],
  edges: [
    { from: 'ask.json', to: 'gate.value' },
    { from: 'gate.value', to: 'show.quiz' },
    { from: '$inputs.rows', to: 'show.row' },
    { from: 'code.value', to: 'show.made' },
  ],
};
const lastValue = (ref: string) => (ref === 'code.value' ? { total: 3 } : undefined);
const scope = objectOf(inputShapes({ workflow, ports: analyze(workflow).ports, lastValue }, 'show'));
const labels = (syntax: Syntax, before: string) => suggest(syntax, before, scope)?.options.map(({ label }) => label);

test.each<[Syntax, string, string[] | undefined]>([
  ['template', 'Say {{ ', ['quiz', 'row', 'made']],
  ['template', '{{ quiz.qu', ['questions']],
  ['template', '{{ quiz.questions[0].', ['题目', 'answer']],
  ['template', '{{ quiz.questions.first.', ['题目', 'answer']],
  ['template', '{% for q in quiz.questions %}{{ q.题', ['题目', 'answer']],
  ['template', '{{ row.', ['city']],
  ['template', '{{ made.', ['total']],
  ['template', '{{ quiz }} and then quiz.', undefined],
  ['javascript', 'return quiz?.questions[i].', ['题目', 'answer']],
  ['javascript', 'return f().', undefined],
])('%s after %j', (syntax, before, expected) => {
  expect(labels(syntax, before)).toEqual(expected);
});

test('filters follow a bar, and tags an opening tag', () => {
  expect(labels('template', '{{ row | up')).toContain('upcase');
  expect(labels('template', '{% ')).toContain('endfor');
});

test('a cycle of nodes that pass values on ends', () => {
  const edges = [{ from: 'gate.value', to: 'gate.value' }];
  expect(inputShapes({ workflow: { ...workflow, edges }, ports: new Map(), lastValue }, 'gate')).toHaveProperty(
    'value',
  );
});
