import { createRun, type EventBody, planOf, type RunEvent } from '@weir/core';
import { flow, node } from '@weir/core/testing';
import { describe, expect, it } from 'vitest';
import { type Lane, Timeline } from './timeline.ts';

const call = { job: 'job', model: 'local/model' };
const error = { code: 'PROVIDER_UNAVAILABLE', message: 'Busy.' };
const retrying = { type: 'NODE_RETRYING', budget: 'transient', attempt: 2, attempts: 5, retryAt: 0, error } as const;
const workflow = flow(
  {
    write: node('AI_GENERATE', { prompt: 'Go' }),
    ask: node('CONTROL_NOOP', { approval: 'Go on?' }),
    many: node('AI_VIDEO', { prompt: '{{ topic }}' }, { each: 'topic' }),
  },
  { inputs: { topics: 'list<text>' }, wires: ['$inputs.topics -> many.topic'] },
);

/** Event `n` happens at time `n`. */
const log = (...bodies: EventBody[]) =>
  [{ type: 'STARTED' }, ...bodies].map((body, index) => ({ ...body, seq: index + 1, at: index + 1 }) as RunEvent);
const newTimeline = () => new Timeline(createRun(planOf(workflow), { topics: ['a', 'b'] }));
const drawn = (lane?: Lane) => lane?.stretches.map(({ phase, from, to }) => `${phase} ${from}-${to ?? ''}`);

describe('a timeline', () => {
  it('shows attempts, backoffs and waits side by side, however the log arrives', () => {
    const events = log(
      { type: 'NODE_STARTED', node: 'write' },
      { type: 'NODE_WAITING', node: 'ask', question: 'Go on?' },
      { type: 'NODE_PROGRESS', node: 'write', call },
      { ...retrying, node: 'write' },
      { type: 'NODE_PROGRESS', node: 'write', call },
      { type: 'NODE_PROGRESS', node: 'write', delta: 'Hi' },
      { type: 'NODE_PROGRESS', node: 'write', usage: { tokens: 7, costUsd: 0.5 } },
      { type: 'NODE_COMPLETED', node: 'write', outputs: { text: 'Hi' } },
    );
    for (const cut of events.keys()) {
      const { lanes } = newTimeline().update(events.slice(0, cut)).update(events);
      expect(drawn(lanes.get('write'))).toEqual(['slot 2-4', 'failed 4-5', 'backoff 5-6', 'work 6-9']);
      expect(lanes.get('write')?.usage).toEqual({ tokens: 7, costUsd: 0.5 });
      expect(drawn(lanes.get('ask'))).toEqual(['person 3-']);
    }
  });

  it('gives each item a lane, and ends them with their node', () => {
    const { lanes } = newTimeline().update(
      log(
        { type: 'NODE_STARTED', node: 'many', items: 2 },
        { type: 'NODE_PROGRESS', node: 'many', item: 0, call },
        { type: 'NODE_EXTERNAL_SUBMITTED', node: 'many', item: 0, job: 'job', handle: {} },
        { type: 'NODE_CANCELED', node: 'many', reason: 'RUN_ENDED' },
      ),
    );
    expect(lanes.get('many')?.items?.map(drawn)).toEqual([['slot 2-3', 'work 3-4', 'outside 4-5'], ['canceled 2-5']]);
  });
});
