import type { EventBody, RunEvent, Workflow } from '@weir/core';
import { beforeEach, expect, test, vi } from 'vitest';
import { attemptsOf } from './attempts.ts';
import { RunView, WHOLE_RUN } from './run-view.ts';

const workflow: Workflow = {
  format: 1,
  name: '',
  nodes: [
    { id: 'ask', kind: 'AI_STREAM', config: { prompt: 'Hi' } },
    { id: 'other', kind: 'CONTROL_NOOP' },
    { id: 'merge', kind: 'CONTROL_MERGE', config: { inputs: ['a'] } },
  ],
  edges: [{ from: 'ask.text', to: 'merge.a' }],
};
const error = { code: 'CONTENT_REJECTED', message: 'Too short.' };
const node = 'ask';
const bodies: EventBody[] = [
  { type: 'STARTED' },
  { type: 'NODE_STARTED', node },
  { type: 'NODE_PROGRESS', node, call: { job: 'j1', model: 'a/b' } },
  { type: 'NODE_PROGRESS', node, delta: 'No' },
  { type: 'NODE_RETRYING', node, budget: 'content', attempt: 2, attempts: 3, retryAt: 0, error, reply: 'No' },
  { type: 'NODE_PROGRESS', node, call: { job: 'j2', model: 'a/b' } },
  { type: 'NODE_PROGRESS', node, delta: 'Hel' },
  { type: 'NODE_PROGRESS', node, delta: 'lo' },
  { type: 'NODE_COMPLETED', node, outputs: { text: 'Hello' } },
];
const log = bodies.map((body, index): RunEvent => ({ ...body, seq: index + 1, at: index }));
const open = (events: RunEvent[]) => new RunView({ id: 'r', workflow, inputs: {}, dryRun: false }, events);

let frames: (() => void)[] = [];
const nextFrame = () => frames.splice(0).map((flush) => flush());
beforeEach(() => {
  frames = [];
  vi.stubGlobal('requestAnimationFrame', (flush: () => void) => frames.push(flush));
});

test('listeners hear once per frame, and only of their own node and of what feeds it', () => {
  const run = open(log.slice(0, 2));
  nextFrame();
  const heard: string[] = [];
  for (const topic of ['ask', 'other', 'merge', WHOLE_RUN]) run.subscribe(topic, () => heard.push(topic));
  for (const event of log.slice(2, 8)) run.append([event]);
  expect(heard).toEqual([]);
  nextFrame();
  expect(heard.splice(0)).toEqual(['ask', WHOLE_RUN]);
  run.append(log.slice(8));
  nextFrame();
  expect(heard).toEqual(['ask', WHOLE_RUN, 'merge']);
});

test('events that come again are dropped, and a gap is refused', () => {
  const run = open(log.slice(0, 7));
  expect(run.append(log.slice(8))).toBe(false);
  expect(run.append(log.slice(5, 8))).toBe(true);
  expect(run.node('ask')?.text).toBe('Hello');
  expect(run.events).toEqual(log.slice(0, 8));
});

test('seeking to any point, from any other, shows the run as it was then', () => {
  const run = open(log);
  for (const seq of [4, 0, 9, 5, 8, 1]) {
    run.seek(seq);
    const then = open(log.slice(0, seq));
    expect(run.state.nodes).toEqual(then.state.nodes);
    expect(run.storyOf({ node })).toEqual(then.storyOf({ node }));
  }
});

test('a rewound run keeps new events for later', () => {
  const run = open(log.slice(0, 4));
  run.seek(4);
  run.append(log);
  expect([run.rewound, run.node('ask')?.text]).toEqual([true, 'No']);
  run.seek();
  expect([run.rewound, run.valueAt('ask.text')]).toEqual([false, 'Hello']);
});

test('attempts pair each call with what became of it', () => {
  expect(attemptsOf(open(log).storyOf({ node }))).toMatchObject([
    { jobs: ['j1'], outcome: 'rejected', error, reply: 'No' },
    { jobs: ['j2'], outcome: 'accepted' },
  ]);
  expect(attemptsOf(open(log.slice(0, 7)).storyOf({ node })).at(-1)).toMatchObject({ outcome: 'running' });
  expect(attemptsOf(open(log.slice(0, 5)).storyOf({ node }))).toHaveLength(1);
});
