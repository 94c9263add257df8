import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { failure, PATIENT, sharedSandbox } from '../testing/sandbox.ts';

const sandbox = sharedSandbox();
const script = (code, inputs = {}) => sandbox.script(code, inputs, PATIENT);

describe('a script', () => {
  test('has its inputs as variables, whatever their names', async () => {
    expect(await script('return 价格 * JSON.n // done', { 价格: 3, JSON: { n: 2 } })).toBe(6);
    expect(await script('return { at: new Date(0) }')).toEqual({ at: '1970-01-01T00:00:00.000Z' });
  });

  test('sees no host, and nothing of an earlier script', async () => {
    await script('globalThis.left = 1; Array.prototype.map = null; return 0');
    const types = 'return [typeof process, typeof require, typeof fetch, typeof left].map(String)';
    expect(await script(types)).toEqual(Array(4).fill('undefined'));
  });

  test('passes any JSON through unchanged', async () => {
    const odd = ['a\0b', '\ud800 \udfff', '😀\u2028', '\ufeffx', JSON.parse('{"__proto__":{"a":1}}')];
    const property = fc.asyncProperty(fc.jsonValue({ stringUnit: 'binary' }), async (value) => {
      expect(JSON.stringify(await script('return value', { value }))).toBe(JSON.stringify(value));
    });
    await fc.assert(property, { seed: 1, examples: odd.map((value) => [value]) });
    expect(await script('return "a\0b\ud800"')).toBe('a\0b\ud800');
  });

  test('has room for the largest values', async () => {
    const text = '水'.repeat(5_500_000);
    expect((await script('return text', { text })) === text).toBe(true);
    const rows = Array.from({ length: 200_000 }, (_, id) => ({ id, name: `row ${id}`.padEnd(40), tags: ['a', 'b'] }));
    expect(await script('return rows.at(-1).id', { rows })).toBe(199_999);
    expect(await script('let v = 1; for (let i = 0; i < 200; i++) v = [v]; return v')).toHaveLength(1);
  });

  test.each([
    ['const a = 1;\nthrow new RangeError("too far")', 'SCRIPT_ERROR', 'line 2: RangeError: too far'],
    ['\n\nreturn missing.x', 'SCRIPT_ERROR', "line 3: ReferenceError: 'missing' is not defined"],
    ['\nreturn 1 +* 2', 'SCRIPT_ERROR', 'line 2: SyntaxError'],
    ['throw "no good"', 'SCRIPT_ERROR', 'threw "no good"'],
    ['throw null', 'SCRIPT_ERROR', 'threw null'],
    ['const f = () => f() + 1; return f()', 'SCRIPT_ERROR', 'too much recursion'],
    ['return JSON.parse("[".repeat(1e6))', 'SCRIPT_ERROR', 'too much recursion'],
    ['const a = []; for (;;) a.push(new Uint8Array(1e7))', 'SCRIPT_ERROR', 'out of memory'],
    ['let a; for (;;) a = { a, b: [a, a, a, a] }', 'SCRIPT_ERROR', 'out of memory'],
    ['return eval("(".repeat(1e5))', 'SCRIPT_ERROR', 'stack'],
    ['1 + 1', 'OUTPUT_TYPE', 'returned nothing'],
    ['return { a: [1, { b: undefined }] }', 'OUTPUT_TYPE', 'result.a[1].b is undefined'],
    ['return [0 / 0]', 'OUTPUT_TYPE', 'result[0] is NaN'],
    ['return -1 / 0', 'OUTPUT_TYPE', 'is -Infinity'],
    ['return { f() {} }', 'OUTPUT_TYPE', 'result.f is a function'],
    ['return 1n', 'OUTPUT_TYPE', 'BigInt'],
    ['return new Set([1])', 'OUTPUT_TYPE', 'type Set'],
    ['return new Date("soon")', 'OUTPUT_TYPE', 'invalid date'],
    ['const a = {}; a.self = a; return a', 'OUTPUT_TYPE', 'result.self contains itself'],
    ['return (async () => 1)()', 'OUTPUT_TYPE', 'promise'],
    ['return "x".repeat(2 ** 24 + 1)', 'TOO_LARGE', '16 MB'],
    ['let v = 1; for (let i = 0; i < 201; i++) v = [v]; return v', 'TOO_LARGE', '200 deep'],
  ])('%j fails with %s, and the next one works', async (code, errorCode, message) => {
    await expect(script(code)).rejects.toMatchObject(failure(errorCode, message));
    expect(await script('const a = [1]; return [a, a]')).toEqual([[1], [1]]);
  });
});

describe('firstTrue', () => {
  const firstTrue = (...expressions) => sandbox.firstTrue(expressions, { value: 5 }, PATIENT);

  test('stops at the first true expression', async () => {
    expect(await firstTrue('value > 9', 'value > 3 // big enough', 'value.no.such')).toBe(1);
    expect(await firstTrue('value > 9')).toBe(-1);
  });

  test('names the case that is no boolean, or throws', async () => {
    await expect(firstTrue('false', 'value')).rejects.toMatchObject(
      failure('SCRIPT_ERROR', /^Case 2 \(value\).*number/),
    );
    await expect(firstTrue('value.a.b')).rejects.toMatchObject(failure('SCRIPT_ERROR', /^Case 1.*TypeError/));
  });
});
