import type { Workflow } from '@weir/core';

/** Valid, with a template's variable, a branch, a script, a merge, an input and an output. */
export const sample = (): Workflow => ({
  format: 1,
  name: 'Sample',
  inputs: { topic: { type: 'text' } },
  nodes: [
    { id: 'ask', kind: 'AI_GENERATE', config: { prompt: 'About {{ topic }}' } },
    { id: 'route', kind: 'CONTROL_BRANCH', config: { cases: [{ name: 'long', when: 'value.length > 9' }] } },
    { id: 'cut', kind: 'TRANSFORM_SCRIPT', config: { inputs: { text: 'text' }, code: 'return text', type: 'text' } },
    { id: 'join', kind: 'CONTROL_MERGE', config: { policy: 'ANY', inputs: ['a', 'b'] } },
  ],
  edges: [
    { from: '$inputs.topic', to: 'ask.topic' },
    { from: 'ask.text', to: 'route.value' },
    { from: 'route.long', to: 'cut.text' },
    { from: 'cut.value', to: 'join.a' },
    { from: 'route.else', to: 'join.b' },
  ],
  outputs: { answer: 'join.value' },
});

export const wires = ({ edges = [] }: Workflow) => edges.map(({ from, to }) => `${from}>${to}`);
