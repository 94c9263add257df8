import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { fieldsOf, fieldTypeOf, schemaOfExamples, withFieldRenamed, withoutField } from './schema.ts';

test('a field that only some items have is optional', () => {
  const schema = schemaOfExamples([[{ a: 1, b: 'x' }, { a: null }]]);
  expect(schema.items).toEqual({
    type: 'object',
    properties: { a: { type: ['number', 'null'] }, b: { type: 'string' } },
    required: ['a'],
    additionalProperties: false,
  });
});

test('every example fits the schema that is made from it', () => {
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, true, 1.5, 'text'),
      fc.array(tie('json'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('a', 'b', '名'), tie('json'), { noNullPrototype: true }),
    ),
  }));
  fc.assert(
    fc.property(json, (example) => z.fromJSONSchema(schemaOfExamples([example]) as never).safeParse(example).success),
    { seed: 1, numRuns: 300 },
  );
});

test('editing a field keeps its place and the keywords that the builder does not know', () => {
  const schema = { title: 'T', properties: { a: { minLength: 2 }, b: {} }, required: ['a', 'b'] };
  const renamed = withFieldRenamed(schema, 'a', 'z');
  expect(JSON.stringify(renamed)).toBe('{"title":"T","properties":{"z":{"minLength":2},"b":{}},"required":["z","b"]}');
  expect(withoutField(renamed, 'z')).toEqual({ title: 'T', properties: { b: {} }, required: ['b'] });
});

test('a half-typed schema can still be read', () => {
  expect(fieldsOf({ properties: { a: null, b: true } } as never)).toEqual([
    ['a', {}],
    ['b', {}],
  ]);
  expect(fieldTypeOf({ enum: 3, type: 'str' } as never)).toBe('custom');
});
