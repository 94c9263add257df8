import { analyze, type Workflow } from '@weir/core';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { patchConfig } from '../editor/document/edit-nodes.ts';
import { sample } from '../editor/testing/sample.ts';
import { withPositions } from './layout.ts';
import { boxOf, buildScene, type Scene } from './scene.ts';

const sceneOf = (workflow: Workflow, previous?: Scene) =>
  buildScene(workflow, analyze(workflow), { editable: true }, previous);

const chain = (ids: string[]): Workflow => ({
  format: 1,
  name: '',
  nodes: ids.map((id) => ({ id, kind: 'CONTROL_NOOP' })),
  edges: ids.slice(1).map((id, index) => ({ from: `${ids[index]}.value`, to: `${id}.value` })),
});
const numbered = (count: number) => Array.from({ length: count }, (_, index) => `n${index}`);

it('replaces only the node that an edit touched', () => {
  const before = sceneOf(sample());
  const after = sceneOf(patchConfig(sample(), 'ask', { prompt: 'More about {{ topic }}' }), before);
  expect(after.nodes.filter((node) => !before.nodes.includes(node)).map(({ id }) => id)).toEqual(['ask']);
  expect(after.edges).toBe(before.edges);
});

it('draws a broken draft: a lost port keeps its wire, and a wire to nowhere is left out', () => {
  const workflow = patchConfig(patchConfig(sample(), 'ask', { prompt: 'No variable' }), 'join', { policy: 7 });
  workflow.nodes.push({ id: 'ask', kind: 'CONTROL_NOOP' }, { id: 'odd', kind: 'TELEPORT' });
  workflow.edges?.push({ from: 'gone.value', to: 'cut.after' }, { from: 'odd.beam', to: 'cut.after' });
  const { nodes, edges } = sceneOf(workflow);
  expect(nodes.map(({ id }) => id)).toEqual(['$inputs', 'ask', 'route', 'cut', 'join', 'odd', '$outputs']);
  expect(edges.filter(({ data }) => data.faulty).map(({ id }) => id)).toEqual(['$inputs.topic>ask.topic']);
  expect(edges).toHaveLength(7);
});

it.each([
  ['a small workflow', sample()],
  ['ids that objects already have, in a cycle', chain(['constructor', 'toString', 'constructor'])],
  ['a long chain', chain(numbered(400))],
  [
    'a partly placed workflow',
    {
      ...sample(),
      nodes: sample().nodes.map((node, index) => (index ? node : { ...node, position: { x: 200, y: 0 } })),
    },
  ],
])('lays out %s with no overlap', async (_, workflow) => {
  const boxes = sceneOf(await withPositions(workflow)).nodes.map(boxOf);
  const overlapping = boxes.filter((a) =>
    boxes.some(
      (b) => a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height,
    ),
  );
  expect(overlapping).toEqual([]);
});

it('lays out the largest workflow', async () => {
  const { nodes } = await withPositions(chain(numbered(10_000)));
  expect(new Set(nodes.map(({ position }) => JSON.stringify(position))).size).toBe(10_000);
});

it('stacks the nodes that feed a merge in the order of its ports', async () => {
  const ids = ['b', 'c', 'a'];
  const { nodes } = await withPositions({
    ...chain([]),
    nodes: [
      ...ids.toSorted().map((id) => ({ id, kind: 'CONTROL_NOOP' })),
      { id: 'join', kind: 'CONTROL_MERGE', config: { inputs: ids } },
    ],
    edges: ids.toSorted().map((id) => ({ from: `${id}.value`, to: `join.${id}` })),
  });
  expect(
    nodes
      .slice(0, 3)
      .sort((a, b) => (a.position?.y ?? 0) - (b.position?.y ?? 0))
      .map(({ id }) => id),
  ).toEqual(ids);
});

it('finds a place of its own for every node, however merges are tangled', async () => {
  const ids = numbered(7);
  const ends = fc.tuple(fc.constantFrom(...ids), fc.constantFrom(...ids), fc.constantFrom('a', 'b', 'c'));
  await fc.assert(
    fc.asyncProperty(fc.array(ends, { maxLength: 16, size: 'max' }), async (wires) => {
      const { nodes } = await withPositions({
        ...chain([]),
        nodes: ids.map((id) => ({ id, kind: 'CONTROL_MERGE', config: { inputs: ['a', 'b', 'c'] } })),
        edges: wires.map(([from, to, port]) => ({ from: `${from}.value`, to: `${to}.${port}` })),
      });
      expect(new Set(nodes.map(({ position }) => JSON.stringify(position))).size).toBe(ids.length);
    }),
    { seed: 1, numRuns: 200 },
  );
});
