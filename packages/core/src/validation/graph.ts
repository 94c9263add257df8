import type { InputPort, OutputPort } from '../kinds/definition.ts';
import { definitionOf, isKind, KINDS } from '../kinds/index.ts';
import type { Messages } from '../messages/en.ts';
import { isAssignable, listOf, type PortType } from '../port-type.ts';
import { AFTER, INPUTS_ID, parsePortRef, portRef, type WorkflowNode } from '../workflow.ts';
import { type NodeShape, shapeOf } from './node-shape.ts';
import { orderGraph } from './order.ts';
import { type Fault, formatPath, type Path, type Problem } from './problem.ts';
import type { Salvaged } from './read-file.ts';

export interface GraphNode {
  node: WorkflowNode;
  /** Its place in the file. */
  index: number;
  /** Missing where the kind is unknown. */
  shape: NodeShape | undefined;
  inputs: Map<string, InputPort>;
  outputs: Map<string, OutputPort>;
  /** By input: the `NODE.PORT` of each wire that arrives there. */
  wires: Map<string, string[]>;
  sources: GraphNode[];
  targets: GraphNode[];
}

export function acceptsType(input: InputPort, type: PortType | 'any'): boolean {
  if (type === 'any' || input.type === 'any') return true;
  return isAssignable(type, input.type) || (input.orType !== undefined && isAssignable(type, input.orType));
}

export function configProblem({ node, index }: GraphNode, { path, message }: Fault, messages: Messages): Problem {
  const setting = path[0] === 'config' ? path.slice(1) : path;
  return {
    code: 'BAD_CONFIG',
    message: messages.at(formatPath([node.id, ...setting]), message),
    path: ['nodes', index, ...path],
    node: node.id,
    field: setting[0]?.toString(),
  };
}

/** The editor analyses after every edit, and an edit replaces only the nodes that it touches. */
const shapes = new WeakMap<WorkflowNode, { messages: Messages; shape: NodeShape }>();

function cachedShape(node: WorkflowNode, messages: Messages): NodeShape | undefined {
  if (!isKind(node.kind)) return undefined;
  const cached = shapes.get(node);
  if (cached?.messages === messages) return cached.shape;
  const shape = shapeOf(node, node.kind, messages);
  shapes.set(node, { messages, shape });
  return shape;
}

/** A workflow's nodes with their ports and types resolved, and every problem of its wiring. */
export class Graph {
  readonly problems: Problem[] = [];
  readonly nodes = new Map<string, GraphNode>();
  /** Sources before their targets. */
  readonly order: GraphNode[];
  readonly #inputs: Map<string, OutputPort>;
  readonly #messages: Messages;

  constructor(workflow: Salvaged, messages: Messages) {
    this.#messages = messages;
    this.#inputs = new Map(Object.entries(workflow.inputs ?? {}).map(([name, { type }]) => [name, { name, type }]));
    const edges = workflow.edges ?? [];

    for (const [index, node] of workflow.nodes.entries()) if (node) this.#addNode(node, index);
    for (const edge of edges) if (edge) this.#addWire(edge.from, edge.to);
    const { order, cycles } = orderGraph([...this.nodes.values()]);
    this.order = order;
    for (const node of order) this.#resolveOutputs(node);

    for (const [index, edge] of edges.entries()) if (edge) this.#checkEdge(edge, index);
    for (const [name, ref] of Object.entries(workflow.outputs ?? {})) {
      this.#checkSource(ref, { path: ['outputs', name], port: name });
    }
    for (const node of this.nodes.values()) this.#checkInputs(node);
    for (const cycle of cycles) this.#reportCycle(cycle);
  }

  /** The type of a node's output or a workflow's input; `any` where it is not known. */
  typeOf(ref: string): PortType | 'any' {
    const { node, port } = parsePortRef(ref);
    return (node === INPUTS_ID ? this.#inputs : this.nodes.get(node)?.outputs)?.get(port)?.type ?? 'any';
  }

  #addNode(node: WorkflowNode, index: number): void {
    const messages = this.#messages;
    const shape = cachedShape(node, messages);
    const inputs = new Map(shape?.inputs.map((port) => [port.name, port]));
    const added: GraphNode = {
      node,
      index,
      shape,
      inputs,
      outputs: new Map(),
      wires: new Map(),
      sources: [],
      targets: [],
    };
    if (this.nodes.has(node.id)) {
      const message = messages.duplicateId(node.id);
      this.problems.push({ code: 'DUPLICATE_ID', message, path: ['nodes', index, 'id'], node: node.id });
    } else {
      this.nodes.set(node.id, added);
    }
    if (!shape) {
      const message = messages.at(node.id, messages.unknownKind(node.kind, KINDS));
      this.problems.push({ code: 'UNKNOWN_KIND', message, path: ['nodes', index, 'kind'], node: node.id });
    }
    for (const fault of shape?.faults ?? []) this.problems.push(configProblem(added, fault, messages));
  }

  #addWire(from: string, to: string): void {
    const { node, port } = parsePortRef(to);
    const [source, target] = [this.nodes.get(parsePortRef(from).node), this.nodes.get(node)];
    if (!target) return;
    if (!target.wires.get(port)?.push(from)) target.wires.set(port, [from]);
    if (!source) return;
    source.targets.push(target);
    target.sources.push(source);
  }

  #resolveOutputs({ node, shape, wires, outputs }: GraphNode): void {
    if (!shape) return;
    const definition = definitionOf(shape.kind);
    const wiredType = (input: string): PortType | 'any' | undefined => {
      const from = wires.get(input)?.[0];
      return from === undefined ? undefined : this.typeOf(from);
    };
    const listed = node.each !== undefined && definition.family !== 'control';
    for (const { name, type } of definition.outputs(shape.config, wiredType)) {
      outputs.set(name, { name, type: listed && type !== 'any' ? listOf(type) : type });
    }
  }

  #checkSource(ref: string, where: Omit<Problem, 'code' | 'message'>): void {
    const { node, port } = parsePortRef(ref);
    const source = this.nodes.get(node);
    const ports = node === INPUTS_ID ? this.#inputs : source?.outputs;
    if (!ports) {
      this.problems.push({ code: 'UNKNOWN_NODE', message: this.#messages.unknownNode(ref, node), ...where });
    } else if (!ports.has(port) && (!source || isFullyKnown(source))) {
      const message = this.#messages.unknownOutput(node, port, firstNames(ports));
      this.problems.push({ code: 'UNKNOWN_PORT', message, ...where });
    }
  }

  #checkEdge(edge: { from: string; to: string }, index: number): void {
    const messages = this.#messages;
    const { node, port } = parsePortRef(edge.to);
    const where = (...end: Path) => ({ path: ['edges', index, ...end], edge, node, port });
    this.#checkSource(edge.from, where('from'));

    const target = this.nodes.get(node);
    const input = target?.inputs.get(port);
    const type = this.typeOf(edge.from);
    if (!target) {
      this.problems.push({ code: 'UNKNOWN_NODE', message: messages.unknownNode(edge.to, node), ...where('to') });
    } else if (!isFullyKnown(target)) {
      if (!input) target.inputs.set(port, { name: port, type: 'any', optional: true });
    } else if (!input) {
      const message = messages.unknownInput(node, port, firstNames(target.inputs));
      this.problems.push({ code: 'UNKNOWN_PORT', message, ...where('to') });
    } else if (!acceptsType(input, type)) {
      const taken = input.orType ? `${input.type} | ${input.orType}` : input.type;
      this.problems.push({
        code: 'TYPE_MISMATCH',
        message: messages.typeMismatch(edge.from, type, edge.to, taken),
        ...where(),
      });
    }
  }

  #checkInputs({ node, index, inputs, wires, shape }: GraphNode): void {
    for (const { name, optional } of inputs.values()) {
      const count = wires.get(name)?.length ?? 0;
      const isGate = name === AFTER && shape?.kind !== 'CONTROL_MERGE';
      if (count === 1 || isGate || (count === 0 && optional)) continue;
      const ref = portRef(node.id, name);
      this.problems.push({
        code: count ? 'INPUT_WIRED_TWICE' : 'INPUT_UNWIRED',
        message: count ? this.#messages.wiredTwice(ref) : this.#messages.unwired(ref),
        path: ['nodes', index],
        node: node.id,
        port: name,
      });
    }
  }

  #reportCycle(cycle: GraphNode[]): void {
    const [first] = cycle;
    if (!first) return;
    const ids = cycle.map(({ node }) => node.id);
    const shown = ids.length > NAMES_SHOWN ? [...ids.slice(0, NAMES_SHOWN), '…'] : ids;
    const message = this.#messages.cycle([...shown, first.node.id]);
    this.problems.push({ code: 'CYCLE', message, path: ['nodes', first.index], node: first.node.id });
  }
}

const isFullyKnown = ({ shape }: GraphNode): boolean => shape !== undefined && !shape.incomplete;

const NAMES_SHOWN = 20;

/** One more than a message shows, so that it can tell that there are more. */
function firstNames(ports: Map<string, unknown>): string[] {
  const names: string[] = [];
  for (const name of ports.keys()) if (names.push(name) > NAMES_SHOWN) break;
  return names;
}
