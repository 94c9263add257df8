import { AFTER, type Analysis, INPUTS_ID, type PortType, parsePortRef, portRef, type Workflow } from '@weir/core';
import { sourceType } from '../../canvas/card.ts';
import { OUTPUTS_ID, SPARE, type Wire, wireId } from '../../canvas/ids.ts';
import { configOf, templateFields } from '../../canvas/node-config.ts';
import { findNode } from './edit-nodes.ts';
import { addPort, removePort } from './edit-ports.ts';
import { setInput, setOutput } from './edit-terminals.ts';
import { freshName } from './records.ts';

type Ports = Analysis['ports'];

/** Adds the workflow input that a wire from the spare port asks for, named and typed after the port that it feeds. */
function addInputFor(workflow: Workflow, ports: Ports, to: string): [Workflow, string] {
  const { node, port } = parsePortRef(to);
  const target = findNode(workflow, node);
  const taken = ports.get(node)?.inputs.find(({ name }) => name === port)?.type ?? 'any';
  // A template's variable takes any JSON, but what people type into one is text.
  const isVariable = taken === 'json' && target !== undefined && templateFields(target).length > 0;
  const type: PortType = taken === 'any' || isVariable ? 'text' : taken;
  const name = freshName(port === SPARE || port === AFTER ? 'input' : port, Object.keys(workflow.inputs ?? {}));
  return [setInput(workflow, name, { type }), portRef(INPUTS_ID, name)];
}

/** Adds a wire. A spare port at either end becomes a real one, and an input's earlier wire gives way. */
export function connect(original: Workflow, ports: Ports, wire: Wire): Workflow {
  const isNewInput = wire.from === portRef(INPUTS_ID, SPARE);
  const [workflow, from] = isNewInput ? addInputFor(original, ports, wire.to) : [original, wire.from];
  const [source, target] = [parsePortRef(from), parsePortRef(wire.to)];

  if (target.node === OUTPUTS_ID) {
    const wanted = source.port === 'value' && source.node !== INPUTS_ID ? source.node : source.port;
    const name = target.port === SPARE ? freshName(wanted, Object.keys(workflow.outputs ?? {})) : target.port;
    return workflow.outputs?.[name] === from ? original : setOutput(workflow, name, from);
  }
  if (target.port === SPARE) {
    const type = sourceType(workflow, ports, from);
    // A case may be called `else` or `true`, which no variable can.
    const wanted = findNode(workflow, source.node)?.kind === 'CONTROL_BRANCH' ? 'value' : source.port;
    const grown = addPort(workflow, target.node, wanted, type === 'any' ? 'json' : type);
    return grown ? connect(grown.workflow, ports, { from, to: portRef(target.node, grown.port) }) : original;
  }

  const edges = workflow.edges ?? [];
  if (edges.some((edge) => edge.from === from && edge.to === wire.to)) return original;
  const isGate = target.port === AFTER && findNode(workflow, target.node)?.kind !== 'CONTROL_MERGE';
  return { ...workflow, edges: [...edges.filter(({ to }) => isGate || to !== wire.to), { from, to: wire.to }] };
}

/** A merge's third and later letters came with their wires, and so go with them. */
function dropGrownPort(workflow: Workflow, to: string): Workflow {
  const { node: id, port } = parsePortRef(to);
  const node = /^[c-z]$/.test(port) ? findNode(workflow, id) : undefined;
  if (node?.kind !== 'CONTROL_MERGE' || workflow.edges?.some((edge) => edge.to === to)) return workflow;
  return (configOf(node).inputs as string[]).length > 2 ? removePort(workflow, id, port) : workflow;
}

/** Removes wires by id. An output is nothing but its wire, so it goes too. */
export function disconnect(workflow: Workflow, ids: string[]): Workflow {
  const gone = new Set(ids);
  const cut = (workflow.edges ?? []).filter((edge) => gone.has(wireId(edge)));
  const outputs = Object.entries(workflow.outputs ?? {});
  const kept = outputs.filter(([name, from]) => !gone.has(wireId({ from, to: portRef(OUTPUTS_ID, name) })));
  let changed = workflow;
  if (cut.length > 0) changed = { ...changed, edges: workflow.edges?.filter((edge) => !gone.has(wireId(edge))) };
  if (kept.length < outputs.length) changed = { ...changed, outputs: Object.fromEntries(kept) };
  return cut.reduce((result, { to }) => dropGrownPort(result, to), changed);
}

/** Moves one end of a wire. A port that keeps a wire keeps its name and place too. */
export function reconnect(workflow: Workflow, ports: Ports, old: Wire, wire: Wire): Workflow {
  if (wireId(old) === wireId(wire)) return workflow;
  return disconnect(connect(workflow, ports, wire), [wireId(old)]);
}
