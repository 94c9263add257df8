import { isNestedTooDeep, jsonBytes, LIMITS } from '../limits.ts';
import { en, type Messages } from '../messages/en.ts';
import { baseTypeOf, isFileType } from '../port-type.ts';
import { misfit } from '../values.ts';
import { FORMAT_VERSION, type Workflow, workflowSchema } from '../workflow.ts';
import { formatPath, type Path, type Problem, parseWithFaults } from './problem.ts';

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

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

/**
 * What can still be analysed of a file whose shape has faults, so that one typo hides no other problem.
 * Nodes and edges keep their places, since problems point to them by index.
 */
export function salvage(file: unknown, problems: Problem[]): Workflow | undefined {
  if (!isRecord(file) || problems.some(({ code, path }) => code === 'TOO_LARGE' || path[0] === 'format')) return;
  const copy = JSON.parse(JSON.stringify(file));
  for (const { path } of problems) {
    const owner = path.slice(0, -1).reduce((parent, key) => parent?.[key], copy);
    if (isRecord(owner)) delete owner[path.at(-1) as string];
  }
  return workflowSchema.safeParse({ name: '', ...copy }).data;
}

export function defaultProblems(workflow: Workflow, messages: Messages): Problem[] {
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
