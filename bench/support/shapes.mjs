import { flow, node } from '@weir/core/testing';
import { range } from './timing.mjs';

const NOOP = { make: () => node('CONTROL_NOOP'), input: 'value', output: 'value' };

/** `length` nodes in a row, from the input `value` to the output `result`. */
export function chain(length, { make, input, output } = NOOP, type = 'number') {
  const source = (index) => (index === 0 ? '$inputs.value' : `n${index - 1}.${output}`);
  return flow(Object.fromEntries(range(length).map((index) => [`n${index}`, make()])), {
    inputs: { value: type },
    wires: range(length).map((index) => `${source(index)} -> n${index}.${input}`),
    outputs: { result: source(length) },
  });
}

/** `width` NOOPs side by side, into one merge. */
export function fan(width) {
  const ids = range(width).map((index) => `n${index}`);
  const noops = Object.fromEntries(ids.map((id) => [id, NOOP.make()]));
  return flow(
    { ...noops, join: node('CONTROL_MERGE', { policy: 'ALL', inputs: ids }) },
    {
      inputs: { value: 'number' },
      wires: ids.flatMap((id) => [`$inputs.value -> ${id}.value`, `${id}.value -> join.${id}`]),
      outputs: { result: 'join.list' },
    },
  );
}
