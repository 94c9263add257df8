import type { JsonSchema } from 'json-schema-faker';

type Rules = Exclude<JsonSchema, boolean>;

const SCHEMA_KEYWORDS = [
  'items',
  'prefixItems',
  'contains',
  'additionalProperties',
  'allOf',
  'anyOf',
  'oneOf',
  'then',
  'else',
];
const SCHEMA_MAP_KEYWORDS = ['properties', 'patternProperties', '$defs', 'definitions'];
const NUMBER_SPAN = 100;
const LIST_LENGTH = 2;

/**
 * A copy of a schema, narrowed to the values that make good placeholders: modest numbers and, if `full`, lists with
 * items and no nulls, so that later nodes find their paths.
 */
export function steer(schema: JsonSchema, style: { readonly full: boolean }): JsonSchema {
  if (typeof schema !== 'object') return schema;
  const rules = { ...schema };
  const descend = (child: unknown): unknown =>
    Array.isArray(child) ? child.map(descend) : steer(child as JsonSchema, style);
  for (const keyword of SCHEMA_KEYWORDS) if (keyword in rules) rules[keyword] = descend(rules[keyword]);
  for (const keyword of SCHEMA_MAP_KEYWORDS) {
    const children = rules[keyword];
    if (children)
      rules[keyword] = Object.fromEntries(Object.entries(children).map(([name, child]) => [name, descend(child)]));
  }

  // The generator knows tuples only as draft 2020-12 writes them.
  if (Array.isArray(rules.items)) {
    rules.prefixItems = rules.items;
    rules.items = rules.additionalItems as JsonSchema | undefined;
  }
  if (rules.type === 'object' || rules.properties) close(rules);
  if (style.full) fill(rules);
  else if (Array.isArray(rules.examples) && rules.examples.length > 0) rules.enum = rules.examples;
  if (rules.type === 'number' || rules.type === 'integer') bound(rules);
  return rules;
}

/** Keeps the generator from inventing properties, out of random letters or out of keywords that it does not know. */
function close(rules: Rules): void {
  const properties = rules.properties ?? {};
  rules.properties = properties;
  const isMap = typeof rules.additionalProperties === 'object' || rules.patternProperties || rules.minProperties;
  if (!isMap && (rules.required ?? []).every((name) => name in properties)) rules.additionalProperties = false;
}

function fill(rules: Rules): void {
  if (Array.isArray(rules.type)) rules.type = rules.type.find((type) => type !== 'null') ?? 'null';
  const choices = rules.anyOf?.filter((choice) => typeof choice !== 'object' || choice.type !== 'null');
  if (choices?.length) rules.anyOf = choices;
  if (rules.type !== 'array' || rules.prefixItems) return;
  rules.items ??= { type: 'string' };
  rules.minItems = Math.max(rules.minItems ?? 0, Math.min(LIST_LENGTH, rules.maxItems ?? LIST_LENGTH));
  rules.maxItems = rules.minItems;
}

function bound(rules: Rules): void {
  if (rules.enum) return;
  const span = NUMBER_SPAN * (rules.multipleOf ?? 1);
  const low = rules.minimum ?? rules.exclusiveMinimum;
  const high = rules.maximum ?? rules.exclusiveMaximum;
  if (low === undefined) rules.minimum = high === undefined || high > 0 ? 0 : high - span;
  if (high === undefined) rules.maximum = (low ?? 0) + span;
}
