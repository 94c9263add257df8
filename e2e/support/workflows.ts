const at = (x: number, y: number) => ({ x, y });

/** Valid, with places for everything: `topic` → `ask` → `shout` → the output. */
export const shouting = {
  inputs: { topic: { type: 'text', default: 'rivers' } },
  nodes: [
    { id: 'ask', kind: 'AI_GENERATE', position: at(170, 0), config: { prompt: 'About {{ topic }}' } },
    { id: 'shout', kind: 'TRANSFORM_TEMPLATE', position: at(470, 0), config: { template: '{{ text | upcase }}' } },
  ],
  edges: [
    { from: '$inputs.topic', to: 'ask.topic' },
    { from: 'ask.text', to: 'shout.text' },
  ],
  outputs: { loud: 'shout.text' },
  terminals: { inputs: at(0, 28), outputs: at(720, 28) },
};

/** The same, with two nodes below that are not wired yet. */
export const withLooseNodes = {
  ...shouting,
  nodes: [
    ...shouting.nodes,
    { id: 'listen', kind: 'AI_STT', position: at(170, 220) },
    { id: 'race', kind: 'CONTROL_MERGE', position: at(470, 220), config: { inputs: ['a', 'b'] } },
  ],
};
