import { expect, it } from 'vitest';
import { errorMessage } from './error-message.ts';

it.each([
  'Failed to fetch dynamically imported module: /assets/page.js',
  'error loading dynamically imported module: /assets/page.js',
  'Importing a module script failed.',
])('gives a cause and a remedy in place of "%s"', (message) => {
  expect(errorMessage(new TypeError(message))).toMatch(/^Part of the page could not be loaded\..*reload/);
});

it('passes any other message on', () => {
  expect(errorMessage(new Error('The name is taken.'))).toBe('The name is taken.');
});
