import { portRef, type Workflow } from '@weir/core';

/** Gives a reference's replacement, or nothing to remove whatever uses it. */
type MapRef = (ref: string) => string | undefined;

/** Rewrites where wires start, workflow outputs included. */
export function mapSources(workflow: Workflow, map: MapRef): Workflow {
  const edges = workflow.edges?.flatMap((edge) => {
    const from = map(edge.from);
    return from === undefined ? [] : from === edge.from ? edge : { ...edge, from };
  });
  const outputs =
    workflow.outputs &&
    Object.entries(workflow.outputs).flatMap(([name, ref]): [string, string][] => {
      const from = map(ref);
      return from === undefined ? [] : [[name, from]];
    });
  return { ...workflow, ...(edges && { edges }), ...(outputs && { outputs: Object.fromEntries(outputs) }) };
}

/** Rewrites where edges end. */
export function mapTargets(workflow: Workflow, map: MapRef): Workflow {
  const edges = workflow.edges?.flatMap((edge) => {
    const to = map(edge.to);
    return to === undefined ? [] : to === edge.to ? edge : { ...edge, to };
  });
  return { ...workflow, ...(edges && { edges }) };
}

/** The mapping that renames one port of a node or, with no new name, removes it. */
export const movePort =
  (node: string, from: string, to?: string): MapRef =>
  (ref) =>
    ref === portRef(node, from) ? to && portRef(node, to) : ref;
