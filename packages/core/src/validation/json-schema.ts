import * as z from 'zod';
import type { Messages } from '../messages/en.ts';
import { causeOf, type Fault, type Path, parseWithFaults } from './problem.ts';

// Schema compilers generate code, which the editor's content security policy forbids, so the keywords are checked here.

const typeName = z.enum(['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']);
const count = z.int().min(0);
const subschema = z.union([z.boolean(), z.record(z.string(), z.unknown())]);

const HOLD_ONE = ['not', 'if', 'then', 'else', 'contains', 'propertyNames', 'additionalProperties', 'additionalItems'];
const HOLD_LIST = ['allOf', 'anyOf', 'oneOf', 'prefixItems'];
const HOLD_RECORD = ['properties', 'patternProperties', '$defs', 'definitions', 'dependentSchemas'];
const BOUNDS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'];
const COUNTS = ['minLength', 'maxLength', 'minItems', 'maxItems', 'minProperties', 'maxProperties'];

const all = (names: string[], schema: z.ZodType): Record<string, z.ZodType> =>
  Object.fromEntries(names.map((name) => [name, schema]));

const keywords = z
  .looseObject({
    ...all(HOLD_ONE, subschema),
    ...all(HOLD_LIST, z.array(subschema).min(1)),
    ...all(HOLD_RECORD, z.record(z.string(), subschema)),
    ...all(BOUNDS, z.number()),
    ...all(COUNTS, count),
    ...all(['$ref', 'pattern', 'format', 'title', 'description'], z.string()),
    type: z.preprocess((type) => (typeof type === 'string' ? [type] : type), z.array(typeName).min(1)),
    items: z.union([subschema, z.array(subschema)]),
    required: z.array(z.string()),
    enum: z.array(z.unknown()).min(1),
    multipleOf: z.number().positive(),
    uniqueItems: z.boolean(),
  })
  .partial();

type Schema = Record<string, unknown>;

function children(schema: Schema): [Path, unknown][] {
  return [...HOLD_ONE, ...HOLD_LIST, ...HOLD_RECORD, 'items'].flatMap((keyword): [Path, unknown][] => {
    const held = schema[keyword];
    if (Array.isArray(held)) return held.map((child, index) => [[keyword, index], child]);
    if (!HOLD_RECORD.includes(keyword)) return [[[keyword], held]];
    return Object.entries(held ?? {}).map(([name, child]) => [[keyword, name], child]);
  });
}

function resolves(root: Schema, ref: string): boolean {
  if (ref === '#') return true;
  if (!ref.startsWith('#')) return false;
  if (!ref.startsWith('#/')) return JSON.stringify(root).includes(`"$anchor":${JSON.stringify(ref.slice(1))}`);
  const keys = ref.split('/').slice(1);
  const unescaped = keys.map((key) => decodeURIComponent(key).replaceAll('~1', '/').replaceAll('~0', '~'));
  return unescaped.reduce<unknown>((parent, key) => (parent as Schema | undefined)?.[key], root) !== undefined;
}

export function jsonSchemaFaults(root: Schema, messages: Messages): Fault[] {
  const faults: Fault[] = [];
  const queue: [Path, unknown][] = [[[], root]];
  for (const [at, schema] of queue) {
    if (typeof schema !== 'object') continue;
    const { data, faults: found } = parseWithFaults<Schema>(keywords, schema, messages);
    for (const { path, message } of found) faults.push({ path: [...at, ...path], message });
    if (!data) continue;
    const { $ref, pattern } = data as { $ref?: string; pattern?: string };
    try {
      if ($ref && !resolves(root, $ref)) faults.push({ path: [...at, '$ref'], message: messages.badRef($ref) });
      if (pattern) new RegExp(pattern, 'u');
    } catch (error) {
      faults.push({ path: at, message: messages.badPattern(causeOf(error)) });
    }
    for (const [path, child] of children(data)) queue.push([[...at, ...path], child]);
  }
  return faults;
}
