import { expect, test } from 'vitest';
import { literalUsedAsVariable } from './template.ts';

test.each([
  ['{% if empty %}a{% endif %}', 'empty'],
  ['{%- unless blank -%}a{% endunless %}', 'blank'],
  ['{% if a %}{% elsif empty.size > 1 %}{% endif %}', 'empty'],
  ['{% for row in empty %}{% endfor %}', 'empty'],
  ['{% if rows == empty %}{% endif %}', undefined],
  ['{% if empty != rows %}{% endif %}', undefined],
  ['{% if empty_rows or true %}{% endif %}', undefined],
  ['{% raw %}{% if empty %}{% endraw %}', undefined],
])('in %s the constant that stands for a variable is %s', (source, literal) => {
  expect(literalUsedAsVariable(source)).toBe(literal);
});
