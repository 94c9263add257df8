import {
  acceptsType,
  analyze,
  definitionOf,
  FORMAT_VERSION,
  INPUTS_ID,
  type InputPort,
  type Kind,
  type PortType,
  type Workflow,
  type WorkflowNode,
} from '@weir/core';
import { type Card, type CardPort, cardsOf } from '../../canvas/card.ts';
import { SPARE } from '../../canvas/ids.ts';
import { configOf, templateFields } from '../../canvas/node-config.ts';
import type { WireEnd } from '../../canvas/wire-rules.ts';

/**
 * The ports that a wire dropped on a node's body may take, best first: one that needs a wire, a new one, an optional
 * one, then one whose wire must give way. `after` passes no data, so it is never chosen for anyone.
 */
export function portsByPreference(card: Card, node: WorkflowNode | undefined, side: WireEnd['side']): CardPort[] {
  const ports = (side === 'source' ? card.outputs : card.inputs).filter(({ missing }) => !missing);
  if (side === 'source' && card.kind !== INPUTS_ID) return ports;
  const grows = node && (templateFields(node).length > 0 ? 'json' : node.kind === 'TRANSFORM_SCRIPT' && 'any');
  const spare = ports.filter(({ name }) => name === SPARE);
  if (grows && spare.length === 0) spare.push({ name: SPARE, type: grows, wired: false });
  const free = ports.filter(({ name, wired }) => !wired && name !== SPARE);
  return [
    ...free.filter(({ optional }) => !optional),
    ...spare,
    ...free.filter(({ optional }) => optional),
    ...ports.filter(({ wired }) => wired),
  ];
}

/** What a new node must take, give, or both. */
export interface Need {
  given?: PortType | 'any';
  taken?: InputPort;
}

/** How a new node meets a need: its settings, and the ports to wire. */
export interface Fit {
  config: WorkflowNode['config'];
  input?: string;
  output?: string;
}

/** The settings worth trying, for the kinds whose port types follow from them. */
function startersFor(kind: Kind, { given = 'any', taken }: Need): WorkflowNode['config'][] {
  const { starter } = definitionOf(kind);
  const type = taken && taken.type !== 'any' ? { type: taken.type } : undefined;
  if (kind === 'TRANSFORM_EXTRACT') return [starter, { mode: 'regex' }, { mode: 'path', ...type }];
  if (kind === 'TRANSFORM_SCRIPT')
    return [{ ...starter, inputs: { value: given === 'any' ? 'json' : given }, ...type }];
  return [starter];
}

export function fitKind(kind: Kind, need: Need): Fit | undefined {
  const { given, taken } = need;
  for (const config of startersFor(kind, need)) {
    const node = { id: 'trial', kind, config };
    const workflow: Workflow = { format: FORMAT_VERSION, name: '', nodes: [node] };
    const card = cardsOf(workflow, analyze(workflow), true).get(node.id) as Card;
    const input = given && portsByPreference(card, node, 'target').find((port) => acceptsType(port, given));
    const outputs = definitionOf(kind).outputs(configOf(node), () => given ?? 'any');
    const output = taken && outputs.find(({ type }) => acceptsType(taken, type));
    if ((!given || input) && (!taken || output)) return { config, input: input?.name, output: output?.name };
  }
  return undefined;
}
