import { createRun, decide, planOf } from '@weir/core';
import { flow, node } from '@weir/core/testing';
import { expect, test } from 'vitest';
import { runView } from './view.ts';

test('a middling value that passes through thousands of nodes is not sent for each', () => {
  const ids = Array.from({ length: 2000 }, (_, index) => `n${index}`);
  const workflow = flow(Object.fromEntries(ids.map((id) => [id, node('CONTROL_NOOP')])), {
    inputs: { x: 'text' },
    wires: ids.map((id) => `$inputs.x -> ${id}.value`),
    outputs: { last: 'n1999.value' },
  });
  const x = 'x'.repeat(60_000);
  const state = createRun(planOf(workflow), { x });
  decide(state, { type: 'start' }, 0);
  const { nodes, outputs } = runView({}, state);
  expect([nodes.n0.omitted, nodes.n1999.omitted, outputs.last === x]).toEqual([undefined, ['value'], true]);
});
