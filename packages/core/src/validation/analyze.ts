import type { InputPort, OutputPort } from '../kinds/definition.ts';
import { en, type Messages } from '../messages/en.ts';
import type { Workflow } from '../workflow.ts';
import { Graph } from './graph.ts';
import type { Problem } from './problem.ts';

export interface NodePorts {
  /** `after` comes last, on every kind but the merge. */
  inputs: InputPort[];
  outputs: OutputPort[];
}

export interface Analysis {
  /** By node id. A node whose template does not parse keeps the inputs that it has wires on. */
  ports: Map<string, NodePorts>;
  problems: Problem[];
}

/**
 * What the canvas needs in order to draw: the ports and the problems of wiring and settings.
 * `validate` finds the same problems and adds those that take the heavier parsers.
 */
export function analyze(workflow: Workflow, messages: Messages = en): Analysis {
  const { nodes, problems } = new Graph(workflow, messages);
  const ports = new Map<string, NodePorts>();
  for (const [id, { inputs, outputs }] of nodes) {
    ports.set(id, { inputs: [...inputs.values()], outputs: [...outputs.values()] });
  }
  return { ports, problems };
}
