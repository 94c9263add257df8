import type { Tool } from '@modelcontextprotocol/server';
import {
  type BaseType,
  embeddingValueSchema,
  fileValueSchema,
  isFileType,
  itemTypeOf,
  own,
  type Plan,
  type PortType,
  voiceValueSchema,
} from '@weir/core';
import { z } from 'zod';
import { sha256 } from '../sha256.ts';

/** Model APIs allow 64 characters, and clients put the server's name in front. */
const MAX_SLUG_LENGTH = 30;

/** The random end of a workflow's id. It alone identifies a tool, so a name goes on working after a renaming. */
export const toolSuffix = (workflowId: string): string => `_${workflowId.slice(-12)}`;

export function toolName(workflowId: string, workflowName: string): string {
  const unaccented = workflowName.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const slug = (unaccented.match(/[a-z0-9]+/g) ?? []).join('_').slice(0, MAX_SLUG_LENGTH).replace(/_$/, '');
  // Some model APIs want a letter first.
  return (/^[a-z]/.test(slug) ? slug : `workflow${slug && '_'}${slug}`) + toolSuffix(workflowId);
}

/** Some model APIs refuse a whole list of tools if one argument's name is not ASCII. */
export const argumentName = (input: string): string =>
  /^\w+$/.test(input) ? input : `input_${sha256(input).slice(0, 8)}`;

const fileArgumentSchema = z.object({
  id: z.string().optional().describe('A file that Weir has: an upload, or an output of another tool.'),
  base64: z.string().optional().describe("In place of id: the file's bytes."),
  name: z.string().optional(),
});

const PLAIN_SCHEMAS: Partial<Record<BaseType, z.ZodType>> = {
  text: z.string(),
  number: z.number(),
  boolean: z.boolean(),
  embedding: embeddingValueSchema,
};

function schemaOf(type: PortType, side: 'input' | 'output'): z.ZodType {
  const item = itemTypeOf(type);
  if (item) return z.array(schemaOf(item, side));
  if (isFileType(type)) return side === 'input' ? fileArgumentSchema : fileValueSchema;
  if (type === 'voice') return side === 'input' ? voiceValueSchema.partial().required({ id: true }) : voiceValueSchema;
  return PLAIN_SCHEMAS[type as BaseType] ?? z.unknown();
}

function jsonSchemaOf(type: PortType, side: 'input' | 'output'): Record<string, unknown> {
  // As an input, an object may have more fields than its schema names, and so may Weir's values.
  const { $schema, ...schema } = z.toJSONSchema(schemaOf(type, side), { io: 'input' });
  return schema;
}

export function outputTypes({ outputs, workflow }: Plan): [name: string, type: PortType][] {
  return [...outputs].map(([name, { node, port }]) => [
    name,
    (node ? node.outputTypes.get(port) : own(workflow.inputs, port)?.type) ?? 'json',
  ]);
}

export function toolOf(workflowId: string, plan: Plan): Tool {
  const { name, description, inputs = {} } = plan.workflow;
  const declared = Object.entries(inputs);
  const properties = declared.map(([title, { type, ...about }]) => [
    argumentName(title),
    { ...jsonSchemaOf(type, 'input'), title, ...about },
  ]);
  return {
    name: toolName(workflowId, name),
    title: name,
    // Models are often shown only the name and the description, and the name may have lost its words.
    description: [`Runs the workflow "${name}".`, description].filter(Boolean).join(' '),
    inputSchema: {
      type: 'object',
      properties: Object.fromEntries(properties),
      required: declared.filter(([, input]) => input.default === undefined).map(([input]) => argumentName(input)),
      additionalProperties: false,
    },
    // No output is required: one behind a branch that was not taken is left out.
    outputSchema: {
      type: 'object',
      properties: Object.fromEntries(outputTypes(plan).map(([output, type]) => [output, jsonSchemaOf(type, 'output')])),
    },
  };
}
