import { formatUnitRef, type UnitRef } from '@weir/core';
import type { RunView } from './run-view.ts';

/** A unit by the name that the canvas gives its node: `Write the post[3]`. */
export function unitTitle({ facts }: RunView, { node, item }: UnitRef): string {
  return formatUnitRef({ node: facts.workflow.nodes.find(({ id }) => id === node)?.label ?? node, item });
}
