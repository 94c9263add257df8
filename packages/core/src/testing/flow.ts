import type { PortType } from '../port-type.ts';
import type { Workflow, WorkflowNode } from '../workflow.ts';

type NodeSketch = Omit<WorkflowNode, 'id'>;

interface Sketch {
  inputs?: Record<string, PortType>;
  /** Each is `from.port -> to.port`. */
  wires?: string[];
  outputs?: Record<string, string>;
}

/** A short way to write a workflow file in a test. */
export function flow(
  nodes: Record<string, NodeSketch>,
  { inputs = {}, wires = [], outputs = {} }: Sketch = {},
): Workflow {
  return {
    format: 1,
    name: 'Test',
    inputs: Object.fromEntries(Object.entries(inputs).map(([name, type]) => [name, { type }])),
    nodes: Object.entries(nodes).map(([id, sketch]) => ({ id, ...sketch })),
    edges: wires.map((wire) => {
      const [from = '', to = ''] = wire.split(' -> ');
      return { from, to };
    }),
    outputs,
  };
}

export const node = (
  kind: string,
  config: Record<string, unknown> = {},
  options: Partial<NodeSketch> = {},
): NodeSketch => ({
  kind,
  config,
  ...options,
});
