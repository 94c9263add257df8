import { expect, it } from 'vitest';
import { defineStrings } from './define-strings.ts';
import { setLanguage } from './language.ts';

const { t } = defineStrings(
  'test',
  { named: '{name} at {place}', rows_one: '{count} row', rows_other: '{count} rows', hint: 'Type {{ name }}' },
  { named: '{name} 在 {place}', rows_other: '{count} 行', hint: '输入 {{ name }}' },
);

it.each(['{place}', '{{ topic }}', '$t(hint)', "$& $' <b>"])('puts in %s as it is', (name) => {
  expect(t('named', { name, place: 'home' })).toBe(`${name} at home`);
});

it('counts in each language, and leaves a template alone', () => {
  expect([t('rows', { count: 1 }), t('rows', { count: 2 }), t('hint')]).toEqual(['1 row', '2 rows', 'Type {{ name }}']);
  setLanguage('zh-CN');
  expect(t('rows', { count: 1 })).toBe('1 行');
});
