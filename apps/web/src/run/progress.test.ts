import type { EventBody, RunEvent, Workflow } from '@weir/core';
import { expect, test, vi } from 'vitest';
import { progressText } from './progress.ts';
import { RunView } from './run-view.ts';

vi.stubGlobal('requestAnimationFrame', () => {});

const node = 'ask';
const workflow: Workflow = {
  format: 1,
  name: '',
  nodes: [{ id: node, kind: 'AI_GENERATE', config: { prompt: 'Hi' } }],
};
const call: EventBody = { type: 'NODE_PROGRESS', node, call: { job: 'j', model: 'a/b' } };
const heartbeat: EventBody = { type: 'NODE_PROGRESS', node, elapsedMs: 15_000 };
const error = { code: 'PROVIDER_UNAVAILABLE', message: '' };
const retrying: EventBody = {
  type: 'NODE_RETRYING',
  node,
  budget: 'transient',
  attempt: 2,
  attempts: 3,
  retryAt: 5000,
  error,
};

test.each<[EventBody[], number, string | undefined]>([
  [[call], 1000, undefined],
  [[call], 4000, '4s'],
  [[call, heartbeat], 2000, 'still working, 17s'],
  [[call, { type: 'NODE_PROGRESS', node, percent: 40 }], 0, '40%'],
  [[call, retrying], 1000, 'attempt 2 of 3, next in 4s'],
  [[call, retrying, call], 6000, 'attempt 2 of 3'],
  [[call, retrying, call, heartbeat], 0, 'attempt 2 of 3, 15s'],
])('case %#', (bodies, now, expected) => {
  const log: EventBody[] = [{ type: 'STARTED' }, { type: 'NODE_STARTED', node }, ...bodies];
  const events = log.map((body, index): RunEvent => ({ ...body, seq: index + 1, at: 0 }));
  const run = new RunView({ id: 'r', workflow, inputs: {}, dryRun: false }, events);
  expect(run.state.nodes.map((state) => progressText(run, state, now))).toEqual([expected]);
});
