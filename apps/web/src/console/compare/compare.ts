import { inputsOf, type NodeState, type RunState } from '@weir/core';
import { dequal } from 'dequal/lite';
import type { Change, FieldChange } from '../../editor/versions/diff.ts';

export type Difference = 'settings' | 'inputs' | 'state' | 'outputs' | 'onlyLeft' | 'onlyRight';

export interface NodeComparison {
  id: string;
  differences: Difference[];
  settings: FieldChange[];
}

const endOf = ({ status, error, reason }: NodeState): unknown => [status, error?.code, error?.message, reason];

/** Pairs two runs' nodes by id. Files and large values are compared by their hashes, so none has to be loaded. */
export function compareNodes(left: RunState, right: RunState, edits: Change[]): NodeComparison[] {
  const [before, after] = [left, right].map(({ nodes }) => new Map(nodes.map((state) => [state.node.id, state])));
  const edited = new Map(edits.map(({ id, fields }) => [id, fields]));
  const ids = new Set([...right.nodes, ...left.nodes].map(({ node }) => node.id));
  return [...ids].map((id) => {
    const [one, other] = [before?.get(id), after?.get(id)];
    if (!one || !other) return { id, differences: [one ? 'onlyLeft' : 'onlyRight'], settings: [] };
    const settings = edited.get(id) ?? [];
    const differs = {
      settings: settings.length > 0,
      inputs: !dequal(inputsOf(left, one.node), inputsOf(right, other.node)),
      state: !dequal(endOf(one), endOf(other)),
      outputs: !dequal(one.outputs, other.outputs),
    };
    const aspects = Object.keys(differs) as (keyof typeof differs)[];
    return { id, differences: aspects.filter((aspect) => differs[aspect]), settings };
  });
}
