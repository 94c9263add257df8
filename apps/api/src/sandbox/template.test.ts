import { expect, test } from 'vitest';
import { isPlain } from './template.ts';
import { failure, PATIENT, sharedSandbox } from './testing/sandbox.ts';

const sandbox = sharedSandbox();
const variables = {
  text: '<b>"{{ data }}" & $1\0',
  data: { k: [1, 2], none: null },
  主题: '水',
  rows: [{ a: 1 }, [2], 'x'],
  big: 'x'.repeat(2 ** 20),
};
const render = (source) => sandbox.template(source, variables, PATIENT);

test.each([
  ['', '', true],
  ['{"a":{"b":1}} {{ text }}', `{"a":{"b":1}} ${variables.text}`, true],
  ['{{data}} {{ data.k[1] }} {{ 主题 }}', '{"k":[1,2],"none":null} 2 水', true],
  ['{{ 主题 }}{{ 主题 }}', '水水', true],
  ['{{ data.k.size }}', '2', false],
  ['{{ data | truncate: 8, "" }} {{ "k=" | append: data.k }}', '{"k":[1, k=[1,2]', false],
  ['{{ rows | join: "; " }}', '{"a":1}; [2]; x', false],
  ['{% if data.none.deeper %}yes{% endif %}{{ data.none.deeper | default: "none" }}', 'none', false],
  ['{% assign n = 2 %}{% for k in data.k %}{{ k | times: n }};{% endfor %}', '2;4;', false],
  ['{% if data.gone %}yes{% else %}no{% endif %} {{ data.gone | default: "none" }}', 'no none', false],
])('%j gives %j', async (source, text, plain) => {
  expect(await render(source)).toBe(text);
  expect(isPlain(source)).toBe(plain);
});

test.each([
  ['\n{{ data.gone.deeper }}', 'TEMPLATE_ERROR', 'Line 2 of the template uses "data.gone.deeper", but "data.gone"'],
  ['{{ data.none.deeper }}', 'TEMPLATE_ERROR', '"data.none.deeper", but it is missing'],
  ['{{ data.gone | upcase }}', 'TEMPLATE_ERROR', '"data.gone", but it is missing'],
  ['{{ data.constructor }}', 'TEMPLATE_ERROR', '"data.constructor"'],
  ['{% include "package.json" %}', 'TEMPLATE_ERROR', ''],
  ['{% for i in (1..17) %}{{ big }}{% endfor %}', 'TOO_LARGE', '16 MB'],
  ['{% for i in (1..1000) %}{{ big }}{% endfor %}', 'TOO_LARGE', '16 MB'],
  ['{% for i in (1..2000000000) %}x{% endfor %}', 'TOO_LARGE', 'too much data'],
])('%j fails with %s', async (source, code, message) => {
  await expect(render(source)).rejects.toMatchObject(failure(code, message));
});

test('a plain template is held to the size limit too', async () => {
  await expect(render('{{ big }}'.repeat(1000))).rejects.toMatchObject(failure('TOO_LARGE'));
});

test('an endless template is stopped', async () => {
  const source = '{% for a in list %}{% for b in list %}{% for c in list %}{% endfor %}{% endfor %}{% endfor %}';
  const rendering = sandbox.template(source, { list: Array(2000).fill(0) }, { timeoutMs: 100 });
  await expect(rendering).rejects.toMatchObject(failure('TIMEOUT'));
});
