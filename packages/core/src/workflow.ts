import * as z from 'zod';
import { LIMITS } from './limits.ts';
import { BASE_TYPES, isPortType, type PortType } from './port-type.ts';

export const FORMAT_VERSION = 1;

/** Stands in an edge's `from` where a node's id would. */
export const INPUTS_ID = '$inputs';

/** The input that orders and gates a node and passes no data. */
export const AFTER = 'after';

const NAME = /^[\p{L}_][\p{L}\p{M}\p{Nd}_]*$/u;

/** `__proto__` cannot be a key of a plain object, and names are keys everywhere. */
export const isName = (text: string): boolean =>
  NAME.test(text) && [...text].length <= LIMITS.nameLength && text !== '__proto__';

/** `rule` names the message, so that each language can word it. */
export const nameSchema = z.string().refine(isName, { params: { rule: 'name' } });

export const portTypeSchema = z
  .string()
  .refine((text) => isPortType(text), { params: { rule: 'portType' } })
  .meta({ examples: [...BASE_TYPES, 'list<text>'] }) as unknown as z.ZodType<PortType, PortType>;

const portRefSchema = z
  .string()
  .refine((text) => /^[^.]+\.[^.]+$/.test(text), { params: { rule: 'portRef' } })
  .meta({ description: 'NODE.PORT' });

const positionSchema = z.strictObject({ x: z.number(), y: z.number() });

/** The longest delay that a timer can hold, about 24 days. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export const RETRY_DEFAULTS = { contentAttempts: 3, transientAttempts: 5, backoffMs: 500 };

export const nodeSchema = z.strictObject({
  id: nameSchema,
  kind: z.string(),
  label: z.string().optional(),
  position: positionSchema.optional(),
  config: z.record(z.string(), z.unknown()).optional(),
  each: z.string().optional(),
  execution: z.enum(['inline', 'external-async']).optional(),
  timeoutMs: z.int().min(1).max(MAX_TIMER_MS).optional(),
  retry: z
    .strictObject({
      contentAttempts: z.int().min(1).max(100).optional(),
      transientAttempts: z.int().min(1).max(100).optional(),
      backoffMs: z.int().min(0).max(MAX_TIMER_MS).optional(),
    })
    .optional(),
});

export const edgeSchema = z.strictObject({ from: portRefSchema, to: portRefSchema });

export const inputSchema = z.strictObject({
  type: portTypeSchema,
  description: z.string().optional(),
  default: z.unknown().optional(),
});

/** Once a run has used this much, it starts no further call. `costUsd` counts only calls with a known price. */
export const budgetSchema = z.strictObject({
  calls: z.int().min(0).optional(),
  tokens: z.int().min(0).optional(),
  costUsd: z.number().min(0).optional(),
});

const noteSchema = z.strictObject({
  id: z.string(),
  text: z.string(),
  position: positionSchema,
  width: z.number().positive().optional(),
  height: z.number().positive().optional(),
});

/** The shape of a workflow file. Whether its nodes and wires make sense is for `validate` to say. */
export const workflowSchema = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal(FORMAT_VERSION),
  name: z.string(),
  description: z.string().optional(),
  inputs: z.record(nameSchema, inputSchema).optional(),
  nodes: z.array(nodeSchema),
  edges: z.array(edgeSchema).optional(),
  outputs: z.record(nameSchema, portRefSchema).optional(),
  budget: budgetSchema.optional(),
  notes: z.array(noteSchema).optional(),
  terminals: z.strictObject({ inputs: positionSchema.optional(), outputs: positionSchema.optional() }).optional(),
});

export type Workflow = z.infer<typeof workflowSchema>;
export type WorkflowNode = z.infer<typeof nodeSchema>;
export type WorkflowEdge = z.infer<typeof edgeSchema>;
export type WorkflowInput = z.infer<typeof inputSchema>;
export type Budget = z.infer<typeof budgetSchema>;
export type Note = z.infer<typeof noteSchema>;
export type Position = z.infer<typeof positionSchema>;

export interface PortRef {
  node: string;
  port: string;
}

export function parsePortRef(ref: string): PortRef {
  const dot = ref.indexOf('.');
  return { node: ref.slice(0, dot), port: ref.slice(dot + 1) };
}

export const portRef = (node: string, port: string): string => `${node}.${port}`;

export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

const inKeyOrder = (value: object, keys: object): object =>
  Object.assign(Object.fromEntries(Object.keys(keys).map((key) => [key, undefined])), value);

/** The file's text. The same workflow always gives the same text, so a diff shows only real changes. */
export function formatWorkflow(workflow: Workflow): string {
  const nodes = workflow.nodes
    .toSorted((a, b) => compareText(a.id, b.id))
    .map((node) => {
      const config = node.config && Object.entries(node.config).sort(([a], [b]) => compareText(a, b));
      return inKeyOrder({ ...node, config: config && Object.fromEntries(config) }, nodeSchema.shape);
    });
  const edges = workflow.edges
    ?.toSorted((a, b) => compareText(a.to, b.to) || compareText(a.from, b.from))
    .map(({ from, to }) => ({ from, to }));
  return `${JSON.stringify(inKeyOrder({ ...workflow, nodes, edges }, workflowSchema.shape), null, 2)}\n`;
}
