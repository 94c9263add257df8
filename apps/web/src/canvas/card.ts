import {
  AFTER,
  type Analysis,
  type ConfigOf,
  INPUTS_ID,
  type InputPort,
  isName,
  type MergePolicy,
  type NodePorts,
  type PortType,
  parsePortRef,
  portRef,
  type Workflow,
  type WorkflowNode,
} from '@weir/core';
import { OUTPUTS_ID, SPARE, wiresOf } from './ids.ts';
import { configOf, templateFields } from './node-config.ts';

export interface CardPort extends InputPort {
  wired: boolean;
  /** A wire names this port, but the node no longer has it. */
  missing?: boolean;
}

export type Mark = 'added' | 'removed' | 'changed';

/** All that is drawn of a node or a terminal. It holds nothing of a run, and is replaced only when it differs. */
export type Card = {
  /** A terminal's kind is its id. */
  kind: string;
  label?: string;
  summary?: string;
  each?: string;
  inputs: CardPort[];
  outputs: CardPort[];
  gate?: CardPort;
  merge?: { policy: MergePolicy; n: number | undefined; m: number };
  problems: string[];
  mark?: Mark;
};

const SUMMARY_LENGTH = 120;

/** The setting that says most about what the node does. */
function summaryOf(node: WorkflowNode): string | undefined {
  const config = configOf(node);
  const [template] = templateFields(node);
  const byMode = { path: config.path, regex: config.pattern }[String(config.mode)];
  const text = (template && config[template]) || config.code || config.approval || byMode;
  return typeof text === 'string' ? text.slice(0, SUMMARY_LENGTH).trim() || undefined : undefined;
}

export function sourceType(workflow: Workflow, ports: Analysis['ports'], ref: string): PortType | 'any' {
  const { node, port } = parsePortRef(ref);
  const source =
    node === INPUTS_ID ? workflow.inputs?.[port] : ports.get(node)?.outputs.find(({ name }) => name === port);
  return source?.type ?? 'any';
}

type Side = keyof NodePorts;

/** By node and side, the ports that wires name. */
function wiredPorts(workflow: Workflow): (id: string, side: Side) => ReadonlySet<string> {
  const wired = new Map<string, Set<string>>();
  const add = (ref: string, side: Side): void => {
    const { node, port } = parsePortRef(ref);
    const key = portRef(node, side);
    wired.set(key, (wired.get(key) ?? new Set<string>()).add(port));
  };
  for (const { from, to } of wiresOf(workflow)) {
    add(from, 'outputs');
    add(to, 'inputs');
  }
  return (id, side) => wired.get(portRef(id, side)) ?? new Set();
}

/** A card for each node and terminal, by id. With `editable`, those that can grow a port show a spare one. */
export function cardsOf(workflow: Workflow, { ports, problems }: Analysis, editable: boolean): Map<string, Card> {
  const wiredOn = wiredPorts(workflow);
  const portsOn = (id: string, side: Side, declared: InputPort[]): CardPort[] => {
    const wired = wiredOn(id, side);
    const names = new Set(declared.map(({ name }) => name));
    const missing = [...wired].filter((name) => !names.has(name) && isName(name));
    return [
      ...declared.map((port) => ({ ...port, wired: wired.has(port.name) })),
      ...missing.map((name): CardPort => ({ name, type: 'any', wired: true, missing: true })),
    ];
  };
  const spare = (type: CardPort['type']): CardPort[] =>
    editable ? [{ name: SPARE, type, wired: false, optional: true }] : [];

  const cards = new Map<string, Card>();
  const inputs = Object.entries(workflow.inputs ?? {}).map(([name, { type }]) => ({ name, type }));
  cards.set(INPUTS_ID, {
    kind: INPUTS_ID,
    inputs: [],
    outputs: [...portsOn(INPUTS_ID, 'outputs', inputs), ...spare('any')],
    problems: [],
  });

  for (const node of workflow.nodes) {
    const own = ports.get(node.id);
    if (!own || cards.has(node.id)) continue;
    const merge = node.kind === 'CONTROL_MERGE' ? (configOf(node) as ConfigOf<'CONTROL_MERGE'>) : undefined;
    const all = portsOn(node.id, 'inputs', own.inputs);
    const gate = merge ? undefined : all.find(({ name }) => name === AFTER);
    const data = all.filter((port) => port !== gate);
    // A prompt with no variable yet would otherwise seem to take nothing.
    const awaitsVariable = templateFields(node).length > 0 && data.every(({ optional }) => optional);
    cards.set(node.id, {
      kind: node.kind,
      label: node.label,
      summary: summaryOf(node),
      each: node.each,
      inputs: merge ? [...data, ...spare('any')] : awaitsVariable ? [...spare('json'), ...data] : data,
      outputs: portsOn(node.id, 'outputs', own.outputs),
      gate,
      merge: merge && { policy: merge.policy, n: merge.n, m: merge.inputs.length },
      problems: [],
    });
  }

  const outputs = Object.entries(workflow.outputs ?? {}).map(([name, from]) => ({
    name,
    type: sourceType(workflow, ports, from),
  }));
  cards.set(OUTPUTS_ID, {
    kind: OUTPUTS_ID,
    inputs: [...portsOn(OUTPUTS_ID, 'inputs', outputs), ...spare('any')],
    outputs: [],
    problems: [],
  });

  for (const problem of problems) cards.get(problemOwner(problem) ?? '')?.problems.push(problem.message);
  return cards;
}

/** The id of the node or terminal that a problem is shown on. */
export function problemOwner({ node, path: [part] }: Analysis['problems'][number]): string | undefined {
  return node ?? { inputs: INPUTS_ID, outputs: OUTPUTS_ID }[String(part)];
}
