import type * as z from 'zod';
import { isNestedTooDeep, jsonBytes, LIMITS } from '../limits.ts';
import { en, type Messages } from '../messages/en.ts';
import { baseTypeOf, isFileType } from '../port-type.ts';
import { isRecord, misfit } from '../values.ts';
import {
  edgeSchema,
  FORMAT_VERSION,
  inputSchema,
  nodeSchema,
  type Workflow,
  type WorkflowEdge,
  type WorkflowNode,
  workflowSchema,
} from '../workflow.ts';
import { formatPath, type Path, type Problem, parseWithFaults } from './problem.ts';

/** What makes a file not worth reading on. */
function fatalProblem(file: unknown, messages: Messages): Problem | undefined {
  const tooLarge = (message: string, ...path: Path): Problem => ({ code: 'TOO_LARGE', message, path });
  if (!isRecord(file) || !('format' in file)) return { code: 'BAD_FORMAT', message: messages.notAWorkflow(), path: [] };
  const { format, nodes, edges } = file;
  if (typeof format === 'number' && format > FORMAT_VERSION) {
    return { code: 'BAD_FORMAT', message: messages.newerFormat(format), path: ['format'] };
  }
  if (Array.isArray(nodes) && nodes.length > LIMITS.nodes)
    return tooLarge(messages.tooManyNodes(nodes.length), 'nodes');
  if (Array.isArray(edges) && edges.length > LIMITS.edges)
    return tooLarge(messages.tooManyEdges(edges.length), 'edges');
  if (isNestedTooDeep(file)) return tooLarge(messages.tooDeep());
  if (jsonBytes(file) > LIMITS.workflowBytes) return tooLarge(messages.tooManyBytes());
  return undefined;
}

export interface ReadResult {
  /** There whenever the file has the right shape, be its graph valid or not. */
  workflow?: Workflow;
  problems: Problem[];
}

/** Checks a file's size and shape: all that a draft must pass to be opened or saved. */
export function readWorkflow(file: unknown, messages: Messages = en): ReadResult {
  const fatal = fatalProblem(file, messages);
  if (fatal) return { problems: [fatal] };
  const { data, faults } = parseWithFaults(workflowSchema, file, messages);
  const problems = faults.map(({ path, message }): Problem => {
    const node = path[0] === 'nodes' ? (file as Workflow).nodes?.[path[1] as number]?.id : undefined;
    const where = typeof node === 'string' && { node, field: path[2]?.toString() };
    return { code: 'BAD_FORMAT', message: messages.at(formatPath(path), message), path, ...where };
  });
  return { workflow: data, problems };
}

/** Drops the fields that have faults. What is left is kept only if it has the right shape. */
function mended<T>(schema: z.ZodType<T>, part: unknown): T | undefined {
  if (!isRecord(part)) return undefined;
  const faulty = new Set(parseWithFaults(schema, part, en).faults.map(({ path }) => path[0]));
  return schema.safeParse(Object.fromEntries(Object.entries(part).filter(([field]) => !faulty.has(field)))).data;
}

/** Nodes and edges keep their places, since problems point to them by index. Those beyond mending leave a gap. */
export interface Salvaged extends Pick<Workflow, 'inputs' | 'outputs'> {
  nodes: (WorkflowNode | undefined)[];
  edges?: (WorkflowEdge | undefined)[];
}

/** What can still be analysed of a file whose shape has faults, so that one typo hides no other problem. */
export function salvage(file: unknown, problems: Problem[]): Salvaged | undefined {
  if (problems.some(({ code, path }) => code === 'TOO_LARGE' || (path[0] ?? 'format') === 'format')) return undefined;
  const { nodes, edges, inputs, outputs } = file as Record<string, unknown>;
  const each = <T>(list: unknown, schema: z.ZodType<T>): (T | undefined)[] =>
    Array.isArray(list) ? list.map((part) => mended(schema, part)) : [];
  // An input with a fault still exists, so that its wires are not reported too.
  const named = Object.entries(isRecord(inputs) ? inputs : {});
  return {
    nodes: each(nodes, nodeSchema),
    edges: each(edges, edgeSchema),
    inputs: Object.fromEntries(named.map(([name, input]) => [name, mended(inputSchema, input) ?? { type: 'json' }])),
    outputs: workflowSchema.shape.outputs.safeParse(outputs).data,
  };
}

export function defaultProblems(workflow: Salvaged, messages: Messages): Problem[] {
  return Object.entries(workflow.inputs ?? {}).flatMap(([name, input]): Problem[] => {
    // A file's default names an artifact, which only the server can look up.
    if (input.default === undefined || isFileType(baseTypeOf(input.type))) return [];
    const found = misfit(input.type, input.default);
    if (!found) return [];
    const path = ['inputs', name, 'default'];
    const message = messages.at(formatPath(path), messages.badDefault(input.type, found));
    return [{ code: 'BAD_FORMAT', message, path, port: name }];
  });
}
