import { expect, test } from 'vitest';
import { failure, PATIENT, sharedSandbox } from './testing/sandbox.ts';

const sandbox = sharedSandbox();
const regex = (pattern, text) => sandbox.regex(pattern, text, PATIENT);
const jsonPath = (path, value) => sandbox.jsonPath(path, value, PATIENT);
const nest = (value, depth) => (depth === 0 ? value : nest({ in: value }, depth - 1));

test('a pattern gives group 1, else the match', async () => {
  expect(await regex('total: (\\d+)', 'total: 42')).toBe('42');
  expect(await regex('\\d+', 'total: 42')).toBe('42');
  await expect(regex('\\d', 'none')).rejects.toMatchObject(failure('EXTRACT_EMPTY', '"none"'));
});

test('a pattern that backtracks for ever is stopped', async () => {
  await expect(sandbox.regex('^(a+)+$', `${'a'.repeat(60)}!`, { timeoutMs: 100 })).rejects.toMatchObject(
    failure('TIMEOUT'),
  );
});

test('a singular path gives its value, and any other a list', async () => {
  const value = { rows: [{ n: 1 }, { n: 5 }], none: null };
  expect(await jsonPath('$.rows[-1].n', value)).toBe(5);
  expect(await jsonPath('$.none', value)).toBeNull();
  expect(await jsonPath('$.rows[?@.n > 2].n', value)).toEqual([5]);
  expect(await jsonPath('$..n', nest({ n: 1 }, 199))).toEqual([1]);
  for (const path of ['$.gone', '$.rows[?@.n > 9]', '$.constructor']) {
    await expect(jsonPath(path, value)).rejects.toMatchObject(failure('EXTRACT_EMPTY', path));
  }
});

test('matches that outgrow a port are refused', async () => {
  await expect(jsonPath('$..*', nest('x'.repeat(2 ** 20), 20))).rejects.toMatchObject(failure('TOO_LARGE'));
});
