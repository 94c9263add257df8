import { analyze } from './validation/analyze.ts';
import { INPUTS_ID, parsePortRef, portRef, type Workflow } from './workflow.ts';

/** The part of a workflow that one node needs, with that node's ports as its outputs. */
export function upTo(workflow: Workflow, id: string): Workflow {
  const sources = new Map<string, string[]>();
  for (const { from, to } of workflow.edges ?? []) {
    const target = parsePortRef(to).node;
    if (!sources.get(target)?.push(from)) sources.set(target, [from]);
  }
  const kept = new Set([id]);
  for (const node of kept) for (const from of sources.get(node) ?? []) kept.add(parsePortRef(from).node);

  const edges = workflow.edges?.filter(({ to }) => kept.has(parsePortRef(to).node)) ?? [];
  const wired = new Set(edges.map(({ from }) => from));
  const inputs = Object.entries(workflow.inputs ?? {}).filter(([name]) => wired.has(portRef(INPUTS_ID, name)));
  const outputs = analyze(workflow).ports.get(id)?.outputs ?? [];
  return {
    ...workflow,
    inputs: Object.fromEntries(inputs),
    nodes: workflow.nodes.filter((node) => kept.has(node.id)),
    edges,
    outputs: Object.fromEntries(outputs.map(({ name }) => [name, portRef(id, name)])),
  };
}
