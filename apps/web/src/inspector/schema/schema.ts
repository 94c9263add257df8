import { isRecord } from '@weir/core';
import { withKeyRenamed, withoutKey } from '../../editor/document/records.ts';

/** A JSON Schema, as far as the builder and completion read one. Every other keyword is carried along untouched. */
export interface Schema {
  type?: unknown;
  description?: string;
  enum?: unknown[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  [keyword: string]: unknown;
}

// A schema that is being typed may hold anything under any keyword, so these read them with care.
const asSchema = (value: unknown): Schema => (isRecord(value) ? value : {});
export const itemsOf = (schema: Schema): Schema => asSchema(schema.items);
export const requiredOf = ({ required }: Schema): string[] => (Array.isArray(required) ? required : []);
export const fieldsOf = (schema: Schema): [string, Schema][] =>
  Object.entries(asSchema(schema.properties)).map(([name, field]) => [name, asSchema(field)]);

const BLANKS = {
  string: { type: 'string' },
  number: { type: 'number' },
  integer: { type: 'integer' },
  boolean: { type: 'boolean' },
  choice: { type: 'string', enum: ['yes', 'no'] },
  array: { type: 'array', items: { type: 'string' } },
  object: { type: 'object', properties: {}, additionalProperties: false },
} satisfies Record<string, Schema>;

export type FieldType = keyof typeof BLANKS;
export const FIELD_TYPES = Object.keys(BLANKS) as FieldType[];

/** `custom` is whatever can only be edited as JSON. */
export function fieldTypeOf(schema: Schema): FieldType | 'custom' {
  if (Array.isArray(schema.enum)) return schema.enum.every((one) => typeof one === 'string') ? 'choice' : 'custom';
  return FIELD_TYPES.find((type) => type === schema.type) ?? 'custom';
}

/** The old type's keywords would not fit the new one, so only the description stays. */
export const withType = ({ description }: Schema, type: FieldType): Schema => ({
  ...BLANKS[type],
  ...(description && { description }),
});

export const withField = (schema: Schema, name: string, field: Schema): Schema => ({
  ...schema,
  properties: { ...schema.properties, [name]: field },
});

export function withRequired(schema: Schema, name: string, required: boolean): Schema {
  const others = requiredOf(schema).filter((other) => other !== name);
  return { ...schema, required: required ? [...others, name] : others };
}

export const withFieldRenamed = (schema: Schema, name: string, newName: string): Schema => ({
  ...schema,
  properties: withKeyRenamed(schema.properties ?? {}, name, newName),
  required: requiredOf(schema).map((other) => (other === name ? newName : other)),
});

export const withoutField = (schema: Schema, name: string): Schema => ({
  ...withRequired(schema, name, false),
  properties: withoutKey(schema.properties ?? {}, name),
});

const jsonTypeOf = (value: unknown): string =>
  value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;

/** The schema that all of the examples fit. A field is required where every example has it. */
export function schemaOfExamples(examples: unknown[]): Schema {
  // A lone null says nothing of what a value may be otherwise.
  if (examples.every((example) => example === null)) return {};
  const types = [...new Set(examples.map(jsonTypeOf))];
  const schema: Schema = { type: types.length === 1 ? types[0] : types };
  if (types.includes('array')) schema.items = schemaOfExamples(examples.filter(Array.isArray).flat());
  if (!types.includes('object')) return schema;

  const records = examples.filter(isRecord);
  const seen = new Map<string, unknown[]>();
  for (const [name, value] of records.flatMap(Object.entries)) {
    if (!seen.get(name)?.push(value)) seen.set(name, [value]);
  }
  if (seen.size === 0) return schema;
  return {
    ...schema,
    properties: Object.fromEntries([...seen].map(([name, values]) => [name, schemaOfExamples(values)])),
    required: [...seen].filter(([, values]) => values.length === records.length).map(([name]) => name),
    additionalProperties: false,
  };
}
