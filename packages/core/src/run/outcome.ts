import { compareText } from '../workflow.ts';
import type { EventBody, RunError } from './events.ts';
import { type NodeState, outputsOf, type RunState } from './state.ts';

const isUnforgiven = (state: NodeState): boolean => state.status === 'FAILED' && !state.superseded;

/** The unforgiven failed nodes that have no such ancestor, by id: where a run's failures began. */
export function rootFailures(run: RunState): NodeState[] {
  if (!run.nodes.some(isUnforgiven)) return [];
  const roots: NodeState[] = [];
  const tainted: boolean[] = [];
  for (const state of run.nodes) {
    const inherited = state.node.incoming.some(({ from }) => from.node && tainted[from.node.rank]);
    if (isUnforgiven(state) && !inherited) roots.push(state);
    tainted.push(inherited || isUnforgiven(state));
  }
  return roots.sort((a, b) => compareText(a.node.id, b.node.id));
}

/** The end event of a run whose nodes have all ended. */
export function outcomeOf(run: RunState): EventBody {
  const [root] = rootFailures(run);
  if (root) return { type: 'FAILED', error: { ...root.error, node: root.node.id } as RunError };
  const deliveredNothing = run.plan.outputs.size > 0 && Object.keys(outputsOf(run)).length === 0;
  return { type: deliveredNothing ? 'SKIPPED' : 'COMPLETED' };
}
