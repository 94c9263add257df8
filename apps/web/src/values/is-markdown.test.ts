import { expect, it } from 'vitest';
import { isMarkdown } from './is-markdown.ts';

it.each(['# Title', 'a **bold** word', '```js\n1\n```', '| a |\n| --- |', '[a](https://example.com)'])(
  'takes %j for Markdown',
  (text) => expect(isMarkdown(text)).toBe(true),
);

it('leaves prose and arithmetic plain', () => {
  expect(isMarkdown('Issue #4: 2 * 3 - 1 > 4')).toBe(false);
});

it.each(['- ', '* ', '+\t', '>', '> ', '1. ', '2) ', '> - 1. '])(
  'leaves %j plain once it nests without end',
  (mark) => {
    expect(isMarkdown(`# Title\n${mark.repeat(3)}deep`)).toBe(true);
    expect(isMarkdown(`# Title\n${mark.repeat(2000)}deep`)).toBe(false);
  },
);

it('does not take a long flat list for a deep one', () => {
  expect(isMarkdown(`# Title\n${'- item\n'.repeat(500)}`)).toBe(true);
});
