import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { definitionOf, KINDS } from '../kinds/index.ts';
import { zhCN } from '../messages/zh-CN.ts';
import { isAssignable } from '../port-type.ts';
import { flow, node } from '../testing/flow.ts';
import { upTo } from '../up-to.ts';
import { formatWorkflow } from '../workflow.ts';
import { analyze } from './analyze.ts';
import { validate } from './validate.ts';

const codes = (file) => validate(file).map(({ code }) => code);
const template = (source, options?) => node('TRANSFORM_TEMPLATE', { template: source }, options);
const script = (code, config?) => node('TRANSFORM_SCRIPT', { code, ...config });
const generate = (config) => node('AI_GENERATE', { prompt: 'Go.', ...config });
const noop = node('CONTROL_NOOP');

test.each([
  ['text', 'json', true],
  ['embedding', 'json', true],
  ['image', 'file', true],
  ['list<audio>', 'list<file>', true],
  ['list<list<text>>', 'json', true],
  ['json', 'text', false],
  ['number', 'text', false],
  ['file', 'image', false],
  ['voice', 'json', false],
  ['list<image>', 'json', false],
  ['list<image>', 'list<json>', false],
  ['text', 'list<text>', false],
])('a wire from %s to %s: %s', (from, to, valid) => expect(isAssignable(from, to)).toBe(valid));

test.each(KINDS)('%s has ports before it is filled in, and a field for each setting', (kind) => {
  const { config, fields, starter } = definitionOf(kind);
  expect(Object.keys(fields).sort()).toEqual(Object.keys(config.shape).sort());
  expect(analyze(flow({ a: node(kind, starter) })).ports.get('a').outputs).not.toEqual([]);
});

test.each([
  ['an unknown setting', generate({ promt: 'x' }), 'promt', 'no field "promt"'],
  ['an empty prompt', generate({ prompt: ' ' }), 'prompt', 'empty'],
  ['a model with no connection', generate({ model: 'llama3' }), 'model', 'CONNECTION/MODEL'],
  ['an open tag', template('{{ a'), 'template', 'does not parse'],
  ['an unknown filter', template('{{ "a" | shout }}'), 'template', 'shout'],
  ['a variable named after', template('{{ after }}'), 'template', '"after"'],
  ['a variable named like a fixed port', generate({ prompt: '{{ attachment }}' }), 'prompt', '"attachment"'],
  ['a variable named like a literal', template('{{ empty }}'), 'template', '"empty"'],
  ['a variable with a dash', template('{{ first-name }}'), 'template', 'port name'],
  ['code that closes its function', script('}); (function () {'), 'code', 'does not parse'],
  ['a statement as a check', generate({ checks: [{ when: 'a); (b', message: '' }] }), 'checks', 'does not parse'],
  [
    'a schema with a wrong type',
    generate({ schema: { properties: { a: { type: 'strng' } } } }),
    'schema',
    'properties.a.type',
  ],
  ['a schema with a remote $ref', generate({ schema: { $ref: 'https://example.com/s' } }), 'schema', '$ref'],
  ['a schema with a bad pattern', generate({ schema: { items: { pattern: '(' } } }), 'schema', 'pattern'],
  ['a bad JSONPath', node('TRANSFORM_EXTRACT', { mode: 'path', path: 'a.b' }), 'path', 'JSONPath'],
  ['a bad pattern', node('TRANSFORM_EXTRACT', { mode: 'regex', pattern: '[' }), 'pattern', 'does not parse'],
  ['a case named else', node('CONTROL_BRANCH', { cases: [{ name: 'else', when: 'true' }] }), 'cases', '"else"'],
  ['a merge port twice', node('CONTROL_MERGE', { inputs: ['a', 'a'] }), 'inputs', '"a"'],
  ['N_OF_M with no n', node('CONTROL_MERGE', { policy: 'N_OF_M', inputs: ['a'] }), 'n', 'empty'],
  ['each on a control', { ...noop, each: 'value' }, 'each', 'Only AI and transform'],
  ['each on no port', template('x', { each: 'item' }), 'each', 'no input "item"'],
])('%s is BAD_CONFIG at its field', (_, sketch, field, words) => {
  const found = validate(flow({ a: sketch })).filter(({ code }) => code === 'BAD_CONFIG');
  expect(found).toEqual([expect.objectContaining({ node: 'a', field, message: expect.stringContaining(words) })]);
});

test("a template's variables become ports, but not its own loop variables or raw text", () => {
  const source =
    '{% for row in rows %}{{ row.a }}{{ 主题 }}{% endfor %}{% assign x = 1 %}{{ x }}{% raw %}{{ empty }}{% endraw %}';
  const { ports, problems } = analyze(flow({ a: template(source) }));
  expect(ports.get('a').inputs.map(({ name }) => name)).toEqual(['rows', '主题', 'after']);
  expect(problems.map(({ code }) => code)).toEqual(['INPUT_UNWIRED', 'INPUT_UNWIRED']);
});

test('a half-typed template keeps its wires, and has one problem', () => {
  const file = flow({ a: noop, b: template('{{ name }} {{ nex') }, { wires: ['a.value -> b.name'] });
  expect(codes(file)).toEqual(['BAD_CONFIG']);
  expect(
    analyze(file)
      .ports.get('b')
      .inputs.map(({ name }) => name),
  ).toContain('name');
});

test('types pass through controls, and each makes lists', () => {
  const { ports, problems } = analyze(
    flow(
      {
        same: node('CONTROL_MERGE', { policy: 'ANY', inputs: ['a', 'b'] }),
        mixed: node('CONTROL_MERGE', { policy: 'ANY', inputs: ['a', 'b'] }),
        via: noop,
        many: node('AI_STT', {}, { each: 'audio' }),
      },
      {
        inputs: { sound: 'audio', n: 'number' },
        wires: [
          ...[
            '$inputs.sound -> via.value',
            'via.value -> same.a',
            '$inputs.sound -> same.b',
            'same.list -> many.audio',
          ],
          ...['via.value -> mixed.a', '$inputs.n -> mixed.b'],
        ],
      },
    ),
  );
  const types = (id) => ports.get(id).outputs.map(({ type }) => type);
  expect(problems).toEqual([]);
  expect([types('same'), types('mixed'), types('many')]).toEqual([
    ['audio', 'list<audio>'],
    ['json', 'list<json>'],
    ['list<text>', 'list<json>'],
  ]);
});

describe('all problems at once', () => {
  const file = {
    ...flow(
      { a: { ...noop, lable: 'typo' }, b: noop, c: noop, d: node('LOOP'), e: script('return (') },
      {
        wires: ['a.value -> b.value', 'b.value -> a.value', 'c.value -> c.after', 'd.out -> e.after', 'x.y -> e.after'],
      },
    ),
    inputs: { n: { type: 'number', default: '7' } },
    outputs: { out: 'a.nothing' },
  };

  test('are found, each with its place', () => {
    expect(validate(file).map(({ code, path }) => `${code} ${path.join('.')}`)).toEqual([
      'BAD_FORMAT nodes.0.lable',
      'BAD_FORMAT inputs.n.default',
      'UNKNOWN_KIND nodes.3.kind',
      'UNKNOWN_NODE edges.4.from',
      'UNKNOWN_PORT outputs.out',
      'CYCLE nodes.1',
      'CYCLE nodes.2',
      'BAD_CONFIG nodes.4.config.code',
    ]);
  });

  test('can be worded in Chinese', () => {
    for (const { message } of validate(file, zhCN)) expect(message).toMatch(/\p{sc=Han}/u);
  });

  test('a node or an edge of a broken shape hides no other problem', () => {
    const broken = flow(
      { '1st': noop, ok: node('LOOP'), b: template('{{ x }}') },
      { wires: ['no dot -> b.after', 'gone.value -> b.after'] },
    );
    expect(validate(broken).map(({ code, path }) => `${code} ${path.join('.')}`)).toEqual([
      'BAD_FORMAT nodes.0.id',
      'BAD_FORMAT edges.0.from',
      'UNKNOWN_KIND nodes.1.kind',
      'UNKNOWN_NODE edges.1.from',
      'INPUT_UNWIRED nodes.2',
    ]);
  });
});

test('names that objects inherit are names like any other', () => {
  const file = flow(
    { constructor: template('{{ toString }}'), valueOf: noop },
    { wires: ['valueOf.value -> constructor.toString'] },
  );
  expect(codes(file)).toEqual([]);
  expect(codes(flow({ a: node('constructor') }))).toEqual(['UNKNOWN_KIND']);
});

test('a file past a limit is refused as a whole', () => {
  const nest = (depth) => JSON.parse('['.repeat(depth) + ']'.repeat(depth));
  expect(codes({ ...flow({}), nodes: Array(10_001).fill({}) })).toEqual(['TOO_LARGE']);
  expect(codes({ ...flow({}), edges: Array(50_001).fill({}) })).toEqual(['TOO_LARGE']);
  expect(codes({ ...flow({}), description: '水'.repeat(6_000_000) })).toEqual(['TOO_LARGE']);
  expect(codes({ ...flow({}), extra: nest(100_000) })).toEqual(['TOO_LARGE']);
});

test('any JSON, anywhere in a file, gives problems and never a throw', () => {
  const keys = ['id', 'kind', 'config', 'each', 'retry', 'inputs', 'cases', 'schema', 'prompt', 'code', 'mode', 'n'];
  const junk = fc.dictionary(fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 3 });
  fc.assert(
    fc.property(fc.constantFrom(...KINDS), junk, junk, fc.jsonValue(), (kind, config, fields, stray) => {
      const file = {
        format: 1,
        name: 'x',
        nodes: [{ id: 'a', kind, config }, { id: 'b', kind, ...fields }, stray],
        edges: [stray],
      };
      expect(validate(file).length).toBeGreaterThan(0);
      expect(validate(stray).length).toBeGreaterThan(0);
    }),
    { seed: 7, numRuns: 500 },
  );
});

test('the same workflow is always written the same way', () => {
  const file = flow({ b: generate({ seed: 1 }), a: noop }, { wires: ['a.value -> b.after', 'b.text -> a.after'] });
  const shuffled = {
    ...file,
    nodes: [file.nodes[1], { config: { seed: 1, prompt: 'Go.' }, kind: 'AI_GENERATE', id: 'b' }],
    edges: file.edges.toReversed(),
  };
  expect(formatWorkflow(shuffled)).toBe(formatWorkflow(file));
});

test('running up to a node keeps only what it needs', () => {
  const file = flow(
    { a: template('{{ x }}'), b: noop, unfinished: generate({ prompt: '{{ y }} {{ z }}' }) },
    { inputs: { x: 'text', y: 'text' }, wires: ['$inputs.x -> a.x', 'a.text -> b.value', '$inputs.y -> unfinished.y'] },
  );
  const part = upTo(file, 'b');
  expect([codes(part), Object.keys(part.inputs), part.outputs]).toEqual([[], ['x'], { value: 'b.value' }]);
});

test('a schema with more faults than a call has room for arguments is still reported', () => {
  const schema = { required: new Array(150_000).fill(0) };
  expect(validate(flow({ write: node('AI_GENERATE', { prompt: 'Go.', schema }) }))).toHaveLength(150_000);
});
