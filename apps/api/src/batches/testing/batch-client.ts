import type { PortType } from '@weir/core';
import { flow, node } from '@weir/core/testing';
import type { ApiClient } from '../../testing/api-client.ts';

/** A file with one column, `topic`, whose rows are `t1`, `t2`… */
export const topics = (count: number) => `topic\n${Array.from({ length: count }, (_, at) => `t${at + 1}\n`).join('')}`;

/** Sends each topic to the model as it is. */
export const asking = (model: { ref: string }, config = {}) =>
  flow(
    { ask: node('AI_GENERATE', { model: model.ref, prompt: '{{ topic }}', ...config }) },
    { inputs: { topic: 'text' }, wires: ['$inputs.topic -> ask.topic'], outputs: { answer: 'ask.text' } },
  );

/** Gives each topic back, with no model. */
export const passing = (type: PortType, config = {}) =>
  flow(
    { pass: node('CONTROL_NOOP', config) },
    { inputs: { topic: type }, wires: ['$inputs.topic -> pass.value'], outputs: { out: 'pass.value' } },
  );

export const parseLines = (text: string) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** One batch, through the REST API of whichever server is given. */
export function batchAt(weir: ApiClient, id: string) {
  const path = `/batches/${id}`;
  async function until(holds: (batch: { endedAt: number | null; counts: Record<string, number> }) => boolean) {
    for (;;) {
      const batch = await weir.get(path);
      if (holds(batch)) return batch;
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }
  const exported = async (format: string) =>
    Buffer.from(await (await weir.fetch(`${path}/results?format=${format}`)).arrayBuffer()).toString();
  return {
    id,
    until,
    exported,
    ended: () => until(({ endedAt }) => endedAt !== null),
    act: (action: string, body = {}) => weir.post(`${path}/${action}`, body),
    rows: async (query = '') => (await weir.get(`${path}/rows?${query}`)).rows,
    results: async () => parseLines(await exported('jsonl')),
  };
}

export async function startBatch(weir: ApiClient, workflow: unknown, rows: BodyInit, options = {}) {
  const file = await weir.upload('rows.csv', rows, 'text/csv');
  return batchAt(weir, (await weir.post('/batches', { workflow, fileId: file.id, ...options })).id);
}
