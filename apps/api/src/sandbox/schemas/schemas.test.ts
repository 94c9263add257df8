import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { failure, PATIENT, sharedSandbox } from '../testing/sandbox.ts';

const sandbox = sharedSandbox({ cores: 1 });
const judge = (schema, output, checks = []) => sandbox.judge({ schema, output, checks, inputs: { max: 3 } }, PATIENT);
const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest });
const DRAFT_07 = 'http://json-schema.org/draft-07/schema#';

describe('judge', () => {
  test('gives every reason, in words', async () => {
    const schema = object(
      { score: { type: 'integer' }, mood: { enum: ['up', 'down'] }, mail: { format: 'email' }, name: { default: 'x' } },
      { required: ['name', 'constructor'], additionalProperties: false },
    );
    expect(await judge(schema, { score: '4', mood: 'flat', mail: 'none', extra: 1 })).toEqual([
      'The reply must have the property "name".',
      'The reply must have the property "constructor".',
      'The reply must not have the property "extra".',
      'The value at /score must be of type integer, but it is "4".',
      'The value at /mood must be one of ["up","down"], but it is "flat".',
      'The value at /mail must match format "email", but it is "none".',
    ]);
    expect((await judge({ items: { type: 'string' } }, Array(100).fill(0))).at(-1)).toContain('80 more');
  });

  test.each([
    [{ prefixItems: [{ type: 'string' }] }, ['a'], [1]],
    [{ $schema: DRAFT_07, items: [{ type: 'string' }] }, ['a'], [1]],
    [{ items: [{ type: 'string' }] }, ['a'], [1]],
    [{ $id: 'https://example.com/same', type: 'string' }, 'a', 1],
    [{ $id: 'https://example.com/same', type: 'number' }, 1, 'a'],
    [{ $async: true, type: 'number' }, 1, 'a'],
    [{ multipleOf: 0.01 }, 19.99, 19.995],
    [{ pattern: '^\\p{L}+$' }, '水', '1'],
    [{ pattern: '^\\d+\\-\\d+$' }, '1-2', '12'],
  ])('%j accepts %j and rejects %j', async (schema, good, bad) => {
    expect(await judge(schema, good)).toEqual([]);
    expect(await judge(schema, bad)).toHaveLength(1);
  });

  test('applies checks only to a reply of the right shape', async () => {
    const checks = [
      { when: 'output.tags.length <= inputs.max', message: 'Too many tags.' },
      { when: 'output.tags.includes(1)', message: 'Include 1.' },
    ];
    const schema = { required: ['tags'] };
    expect(await judge(schema, {}, checks)).toEqual(['The reply must have the property "tags".']);
    expect(await judge(schema, { tags: [2, 3, 4, 5] }, checks)).toEqual(['Too many tags.', 'Include 1.']);
    expect(await judge(undefined, { tags: [1] }, checks)).toEqual([]);
    await expect(judge(undefined, 'text', checks)).rejects.toMatchObject(failure('SCRIPT_ERROR', 'Check 1'));
  });

  test.each([{ type: 'text' }, { $ref: '#/$defs/gone' }, { pattern: '(' }])('refuses the schema %j', async (schema) => {
    await expect(judge(schema, 1)).rejects.toMatchObject(failure('BAD_CONFIG', 'JSON Schema is not valid'));
  });

  test('stops a pattern that backtracks for ever', async () => {
    const submission = { schema: { pattern: '^(a+)+$' }, output: `${'a'.repeat(60)}!`, checks: [], inputs: {} };
    await expect(sandbox.judge(submission, { timeoutMs: 100 })).rejects.toMatchObject(failure('TIMEOUT'));
  });
});

describe('sample', () => {
  const sample = (schema, seed = 0) => sandbox.sample(schema, seed, PATIENT);
  const text = { type: 'string' };

  test('is readable, complete and repeatable, and differs by seed', async () => {
    const schema = object({
      title: text,
      note: { type: ['null', 'string'] },
      author: { anyOf: [{ type: 'null' }, object({ name: text })] },
      tags: { type: 'array', items: text },
    });
    expect(await sample(schema)).toEqual({
      title: 'Sample title 1',
      note: 'Sample note 1',
      author: { name: 'Sample name 1' },
      tags: ['Sample tags 1', 'Sample tags 1.1'],
    });
    expect((await sample(schema, 1)).title).toBe('Sample title 2');
    expect(await sample({ type: 'number' }, 5)).toBe(await sample({ type: 'number' }, 5));
  });

  test.each([
    {},
    { type: 'object' },
    { type: 'object', required: ['a'] },
    { type: 'object', additionalProperties: { type: 'integer' }, minProperties: 2 },
    { type: 'integer', minimum: 5000 },
    { type: 'number', exclusiveMinimum: 0, exclusiveMaximum: 0.001 },
    { type: 'number', minimum: 1234.5, maximum: 1234.6 },
    { type: 'number', maximum: -2000, multipleOf: 0.01 },
    { type: 'string', minLength: 300 },
    { type: 'string', maxLength: 2 },
    { type: 'string', pattern: '^[A-Z]{3}-\\d{4}$' },
    { type: 'string', pattern: '^(?=.*\\d)\\p{Script=Han}+\\d$', examples: ['水1'] },
    { type: 'array', minItems: 4, uniqueItems: true, items: { enum: ['A', 'B', 'C', 'D'] } },
    { type: 'array', minItems: 50, uniqueItems: true, items: text },
    { type: 'array', uniqueItems: true, items: { const: 1 } },
    { type: 'array', maxItems: 0 },
    { $schema: DRAFT_07, type: 'array', items: [text, { type: 'integer' }], minItems: 2, additionalItems: false },
    object({ a: { $ref: '#/definitions/a' } }, { required: ['a'], definitions: { a: object({ b: text }) } }),
    object({ name: text, children: { type: 'array', items: { $ref: '#' } } }, { required: ['name', 'children'] }),
    { allOf: [object({ a: text }, { required: ['a'] }), object({ b: text }, { required: ['b'] })] },
    { oneOf: [object({ kind: { const: 'a' } }, { required: ['kind'] }), { type: 'integer' }] },
    z.toJSONSchema(z.object({ id: z.uuid(), at: z.iso.datetime(), mail: z.email(), url: z.url(), n: z.int() })),
  ])('fits %j', async (schema) => {
    for (let seed = 0; seed < 10; seed++) expect(await judge(schema, await sample(schema, seed))).toEqual([]);
  });

  test('says so when nothing fits', async () => {
    const impossible = { type: 'integer', minimum: 3, maximum: 2 };
    await expect(sample(impossible)).rejects.toMatchObject(failure('BAD_CONFIG', 'no value that fits'));
  });
});
