import { expect, test } from 'vitest';
import { LIMITS } from '../limits.ts';
import { flow, node } from '../testing/flow.ts';
import { Simulation } from '../testing/simulate.ts';
import { analyze } from '../validation/analyze.ts';

/** Merges in a row, each of which takes the list of the one before on all of its inputs. */
function merges(count: number, inputs: string[], policy = 'ALL') {
  const ids = Array.from({ length: count }, (_, index) => `m${index}`);
  return flow(Object.fromEntries(ids.map((id) => [id, node('CONTROL_MERGE', { policy, inputs })])), {
    inputs: { x: 'json' },
    wires: ids.flatMap((id, at) => inputs.map((port) => `${at ? `m${at - 1}.list` : '$inputs.x'} -> ${id}.${port}`)),
  });
}

const perItem = flow(
  { write: node('AI_GENERATE', { prompt: '{{ topic }}' }, { each: 'topic' }) },
  { inputs: { topics: 'list<json>' }, wires: ['$inputs.topics -> write.topic'] },
);

test('a value that doubles through merges is stopped where it passes 16 MB', () => {
  const { run } = new Simulation(merges(60, ['a', 'b']), { x: 1 });
  expect(run.error).toMatchObject({ code: 'TOO_LARGE', node: 'm21' });
});

test.each(['ALL', 'ANY'])('a value that %s merges nest is stopped where it passes 200 levels', (policy) => {
  const { run } = new Simulation(merges(300, ['a'], policy), { x: 1 });
  expect(run.error).toMatchObject({ code: 'TOO_LARGE', node: 'm200' });
});

test('the type of a list does not grow with a chain of merges', () => {
  const [, list] = analyze(merges(2000, ['a'])).ports.get('m1999').outputs;
  expect(list.type.split('<').length).toBeLessThan(LIMITS.jsonDepth + 2);
});

test('a merged list may be exactly 16 MB of UTF-8 JSON', () => {
  const statusAt = (bytes: number) => {
    const x = ['水\n', { k: null }, 'x'.repeat(bytes - 29)];
    return new Simulation(merges(1, ['a']), { x }).run.status;
  };
  expect([statusAt(LIMITS.valueBytes), statusAt(LIMITS.valueBytes + 1)]).toEqual(['COMPLETED', 'FAILED']);
});

test('a race passes on a winner of the largest size', () => {
  const { run } = new Simulation(merges(1, ['a', 'b'], 'ANY'), { x: 'x'.repeat(LIMITS.valueBytes) });
  expect(run.status).toBe('COMPLETED');
});

test('items whose list is over 16 MB fail their node, and keep their own results', () => {
  const sim = new Simulation(perItem, { topics: [1, 2] });
  for (const item of [0, 1]) sim.succeed('write', { text: 'x'.repeat(9_000_000) }, item);
  expect(sim.run.error).toMatchObject({ code: 'TOO_LARGE', node: 'write' });
  expect(sim.node('write').itemsCompleted).toBe(2);
});

test('a list of too many items starts none', () => {
  const sim = new Simulation(perItem, { topics: new Array(100_001).fill(0) });
  expect([sim.run.error?.code, sim.asked.length]).toEqual(['TOO_LARGE', 0]);
});
