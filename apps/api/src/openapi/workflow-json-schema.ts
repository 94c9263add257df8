import { definitionOf, KINDS, type Kind, nodeSchema, workflowSchema } from '@weir/core';
import { z } from 'zod';

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Draft 7 is the one that editors support in full. */
const OPTIONS = { target: 'draft-7', io: 'input' } as const;

function configSchemaOf(kind: Kind): JsonSchema {
  const { config, fields, help } = definitionOf(kind);
  const { $schema: _, properties = {}, ...rest } = z.toJSONSchema(config, OPTIONS);
  const described = Object.entries(properties).map(([name, schema]) => [
    name,
    { description: fields[name]?.help, ...(schema as JsonSchema) },
  ]);
  return { description: help, ...rest, properties: Object.fromEntries(described) };
}

/** The shape of a workflow file, with each kind's settings. Wires and types are beyond it: those take `validate`. */
export function workflowJsonSchema(): JsonSchema {
  const node = nodeSchema.extend({ kind: z.enum(KINDS) }).meta({
    allOf: KINDS.map((kind) => ({
      if: { properties: { kind: { const: kind } }, required: ['kind'] },
      // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword
      then: { properties: { config: { $ref: `#/definitions/${kind}` } } },
    })),
  });
  const file = workflowSchema.extend({ nodes: z.array(node) }).meta({ title: 'Weir workflow' });
  const definitions = Object.fromEntries(KINDS.map((kind) => [kind, configSchemaOf(kind)]));
  return { ...z.toJSONSchema(file, OPTIONS), definitions };
}
