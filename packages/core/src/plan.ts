import type { ConfigOf, Kind } from './kinds/index.ts';
import { en } from './messages/en.ts';
import type { PortType } from './port-type.ts';
import { Graph } from './validation/graph.ts';
import { AFTER, parsePortRef, RETRY_DEFAULTS, type Workflow, type WorkflowNode } from './workflow.ts';

/** A node's output or, with no `node`, an input of the workflow. */
export interface Source {
  node: PlanNode | undefined;
  port: string;
}

export interface PlanEdge {
  from: Source;
  to: PlanNode;
  toPort: string;
  /** An `after` edge, which passes no data. */
  gate: boolean;
}

export interface PlanNodeOf<K extends Kind> extends Pick<WorkflowNode, 'id' | 'each' | 'timeoutMs' | 'execution'> {
  /** Its place in `Plan.nodes`: after all of its ancestors. */
  rank: number;
  kind: K;
  config: ConfigOf<K>;
  retry: typeof RETRY_DEFAULTS;
  /** In port order. */
  incoming: PlanEdge[];
  outgoing: PlanEdge[];
  /** With `each`, the types of the lists. */
  outputTypes: Map<string, PortType>;
  isWorkflowOutput: boolean;
}

export type PlanNode = { [K in Kind]: PlanNodeOf<K> }[Kind];

/** A valid workflow, indexed for running. All of its runs share it, and none changes it. */
export interface Plan {
  workflow: Workflow;
  nodes: PlanNode[];
  byId: Map<string, PlanNode>;
  outputs: Map<string, Source>;
}

export function buildPlan(workflow: Workflow, graph: Graph): Plan {
  const byId = new Map<string, PlanNode>();
  const sourceOf = (ref: string): Source => {
    const { node, port } = parsePortRef(ref);
    return { node: byId.get(node), port };
  };

  for (const [rank, { node, shape, inputs, outputs, wires }] of graph.order.entries()) {
    const planned = {
      rank,
      id: node.id,
      kind: node.kind,
      config: shape?.config,
      each: node.each,
      timeoutMs: node.timeoutMs,
      execution: node.execution,
      retry: { ...RETRY_DEFAULTS, ...node.retry },
      incoming: [],
      outgoing: [],
      outputTypes: new Map([...outputs].map(([name, { type }]) => [name, type])),
      isWorkflowOutput: false,
    } as unknown as PlanNode;
    byId.set(node.id, planned);
    for (const toPort of inputs.keys()) {
      const gate = toPort === AFTER && node.kind !== 'CONTROL_MERGE';
      for (const ref of wires.get(toPort) ?? []) {
        const edge: PlanEdge = { from: sourceOf(ref), to: planned, toPort, gate };
        planned.incoming.push(edge);
        edge.from.node?.outgoing.push(edge);
      }
    }
  }

  const outputs = new Map(Object.entries(workflow.outputs ?? {}).map(([name, ref]) => [name, sourceOf(ref)]));
  for (const { node } of outputs.values()) if (node) node.isWorkflowOutput = true;
  return { workflow, nodes: [...byId.values()], byId, outputs };
}

/** The plan of a workflow that is known to be valid, such as a stored run's. */
export const planOf = (workflow: Workflow): Plan => buildPlan(workflow, new Graph(workflow, en));
