import { type Extent, extentOf, LIMITS } from '../limits.ts';
import type { PlanNode } from '../plan.ts';
import type { Values } from '../values.ts';
import type { UnitError } from './events.ts';
import type { RunState } from './state.ts';

const measured = new WeakMap<RunState, Map<unknown, Extent>>();

/** Holds to the limits what the machine itself puts together: a merge's outputs, and the lists of a node with `each`. */
export function excessOf(run: RunState, node: PlanNode, outputs: Values): UnitError | undefined {
  if (isPlainRace(run, node)) return undefined;
  const known = measured.get(run) ?? new Map<unknown, Extent>();
  measured.set(run, known);
  for (const [port, value] of Object.entries(outputs)) {
    const { bytes, depth } = extentOf(value, known);
    if (bytes > LIMITS.valueBytes) {
      return tooLarge(`The output "${port}" is over 16 MB, the limit for a value on a port. Gather less at once.`);
    }
    if (depth > LIMITS.jsonDepth) return tooLarge(`The output "${port}" is nested more than ${LIMITS.jsonDepth} deep.`);
  }
  return undefined;
}

/** A winner that fitted one port fits the next. Only the list around it could be too much, and nothing reads that. */
function isPlainRace({ plan }: RunState, node: PlanNode): boolean {
  if (node.kind !== 'CONTROL_MERGE' || node.config.policy !== 'ANY') return false;
  const isOutput =
    node.isWorkflowOutput && [...plan.outputs.values()].some((from) => from.node === node && from.port === 'list');
  return !isOutput && !node.outgoing.some(({ from }) => from.port === 'list');
}

export const tooManyItems = (items: number): UnitError =>
  tooLarge(`The list has ${items} items, and each takes ${LIMITS.items} at most. Split it, or run it as a batch.`);

const tooLarge = (message: string): UnitError => ({ code: 'TOO_LARGE', message });
