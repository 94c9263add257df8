import { expect, it } from 'vitest';
import { moveNodes } from '../../canvas/positions.ts';
import { patchConfig, removeNodes } from '../document/edit-nodes.ts';
import { setOutput } from '../document/edit-terminals.ts';
import { sample, wires } from '../testing/sample.ts';
import { diffWorkflows } from './diff.ts';

it('sees nothing in positions or order', () => {
  const moved = moveNodes(sample(), new Map([['ask', { x: 5, y: 5 }]]));
  expect(diffWorkflows(sample(), { ...moved, nodes: moved.nodes.toReversed() }).changes).toEqual([]);
});

it('names each change, and puts back what was removed so that it can be drawn', () => {
  const after = setOutput(patchConfig(removeNodes(sample(), ['cut']), 'join', { policy: 'ALL' }), 'answer', 'ask.text');
  const { changes, merged } = diffWorkflows(sample(), after);
  expect(Object.fromEntries(changes.map(({ id, mark }) => [id, mark]))).toEqual({
    join: 'changed',
    cut: 'removed',
    $outputs: 'changed',
    'route.long>cut.text': 'removed',
    'cut.value>join.a': 'removed',
    'join.value>$outputs.answer': 'removed',
    'ask.text>$outputs.answer': 'added',
  });
  expect(changes.find(({ id }) => id === 'join')?.fields).toEqual([{ field: 'policy', before: 'ANY', after: 'ALL' }]);
  expect(merged.nodes).toHaveLength(4);
  expect(wires(merged)).toEqual(expect.arrayContaining([...wires(sample()), 'join.value>$outputs.answer']));
});

it('draws a removed node clear of the one that took its place', () => {
  const only = (id: string) => ({ ...sample(), nodes: [{ id, kind: 'CONTROL_NOOP', position: { x: 0, y: 0 } }] });
  const [added, removed] = diffWorkflows(only('old'), only('new')).merged.nodes;
  expect(added?.position).toEqual({ x: 0, y: 0 });
  expect(removed?.position?.y).toBeGreaterThan(140);
});
