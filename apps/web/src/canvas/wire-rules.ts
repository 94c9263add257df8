import { acceptsType, type InputPort, parsePortRef, portRef, type Workflow } from '@weir/core';
import { SPARE, type Wire } from './ids.ts';
import { t } from './locales/index.ts';

/** One end of a wire that is being made. */
export interface WireEnd {
  node: string;
  side: 'source' | 'target';
  port: InputPort;
}

export interface Refusal {
  /** A word or two for beside the port, where that helps. */
  hint?: string;
  message: string;
}

/** Says why the wire cannot end at a port on the other side, or nothing where it can. */
export type Judge = (node: string, port: InputPort) => Refusal | undefined;

export const typeName = ({ type, orType }: InputPort): string => (orType ? `${type} | ${orType}` : type);

/** The wire from `start` to a port on the other side. */
export function wireBetween(start: WireEnd, node: string, port: string): Wire {
  const [here, there] = [portRef(start.node, start.port.name), portRef(node, port)];
  return start.side === 'source' ? { from: here, to: there } : { from: there, to: here };
}

/** The nodes that a wire from `start` would close a loop with: those upstream of an output, or downstream of an input. */
function loopingNodes({ edges = [] }: Workflow, start: WireEnd): Set<string> {
  const next = new Map<string, string[]>();
  for (const { from, to } of edges) {
    const [source, target] = [parsePortRef(from).node, parsePortRef(to).node];
    const [near, far] = start.side === 'source' ? [target, source] : [source, target];
    if (!next.get(near)?.push(far)) next.set(near, [far]);
  }
  const reached = new Set([start.node]);
  for (const node of reached) for (const far of next.get(node) ?? []) reached.add(far);
  return reached;
}

/** Walks the graph once, so that every port on the canvas can then be judged at no cost. */
export function judgeWiresFrom(workflow: Workflow, start: WireEnd): Judge {
  const looping = loopingNodes(workflow, start);
  return (node, port) => {
    if (node === start.node) return { message: t('refused.self') };
    if (looping.has(node)) return { hint: t('short.cycle'), message: t('refused.cycle') };
    const [output, input] = start.side === 'source' ? [start.port, port] : [port, start.port];
    const wire = wireBetween(start, node, port.name);
    if (wire.from === `$inputs.${SPARE}` && wire.to === `$outputs.${SPARE}`) return { message: t('refused.bothNew') };
    if (acceptsType(input, output.type)) return undefined;
    const named = (ref: string): string => ref.replace(`.${SPARE}`, '');
    return {
      hint: t(start.side === 'source' ? 'short.takes' : 'short.gives', { type: typeName(port) }),
      message: t('refused.type', {
        from: named(wire.from),
        given: output.type,
        to: named(wire.to),
        taken: typeName(input),
      }),
    };
  };
}
