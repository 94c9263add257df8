import type { PlanEdge, PlanNodeOf } from '../plan.ts';
import { isDelivered, type NodeState, type RunState, stateOf } from './state.ts';

type Merge = PlanNodeOf<'CONTROL_MERGE'>;

export type MergeVerdict = 'wait' | 'complete' | 'skip' | 'fail';

/** How many deliveries complete a merge. For ALL it shrinks as inputs are skipped. */
export function deliveriesNeeded({ config, incoming }: Merge, { skipped }: NodeState): number {
  if (config.policy === 'ALL') return incoming.length - skipped;
  return config.policy === 'ANY' ? 1 : (config.n ?? 1);
}

export function mergeVerdict(merge: Merge, state: NodeState): MergeVerdict {
  const { delivered, skipped, failed } = state;
  if (skipped === merge.incoming.length) return 'skip';
  const needed = deliveriesNeeded(merge, state);
  if (delivered >= needed) return 'complete';
  const reachable = merge.incoming.length - skipped - failed;
  // While nothing has delivered or failed, every input may yet be skipped.
  return reachable < needed && delivered + failed > 0 ? 'fail' : 'wait';
}

/**
 * The ports that a merge accepts, in port order. Deliveries up to `stepSeq` came earlier, and are too few to have
 * completed it. Those after it are simultaneous, and count in port order.
 */
export function acceptedPorts(run: RunState, merge: Merge, stepSeq: number): string[] {
  const delivered = merge.incoming.filter((edge) => isDelivered(run, edge));
  const cameEarlier = ({ from }: PlanEdge): boolean => (from.node ? stateOf(run, from.node).endSeq : 1) <= stepSeq;
  let places = deliveriesNeeded(merge, stateOf(run, merge)) - delivered.filter(cameEarlier).length;
  return delivered.filter((edge) => cameEarlier(edge) || places-- > 0).map(({ toPort }) => toPort);
}

export function unsatisfiedMessage(merge: Merge, state: NodeState): string {
  const { delivered, skipped, failed } = state;
  const needed = `${deliveriesNeeded(merge, state)} of its ${merge.incoming.length} inputs`;
  return `The merge needs ${needed}, but ${failed} failed and ${skipped} were skipped (${delivered} delivered).`;
}
