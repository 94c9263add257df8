import { describe, expect, test } from 'vitest';
import { flow, node } from '../testing/flow.ts';
import { Simulation } from '../testing/simulate.ts';
import { outputsOf } from './state.ts';

const ask = (options?, config?) => node('AI_GENERATE', { prompt: 'Go.', ...config }, options);
const gate = node('CONTROL_BRANCH', { cases: [{ name: 'open', when: 'true' }] });

describe('merges', () => {
  /** Three branches into a merge. Each delivers its name (d), is skipped (s) or fails (f), in the order given. */
  function merged(config, moves) {
    const ids = ['a', 'b', 'c'];
    const workflow = flow(
      { a: gate, b: gate, c: gate, join: node('CONTROL_MERGE', { inputs: ids, ...config }) },
      { inputs: { x: 'text' }, wires: ids.flatMap((id) => [`$inputs.x -> ${id}.value`, `${id}.open -> join.${id}`]) },
    );
    const sim = new Simulation(workflow, { x: 'x' });
    for (const [id, move] of moves.split(' ')) {
      if (move === 'f') sim.fail(id);
      else sim.succeed(id, { [move === 'd' ? 'open' : 'else']: 'x' });
    }
    const { status, accepted } = sim.node('join');
    return accepted?.join('') ?? status;
  }

  const [ALL, ANY, TWO] = [{ policy: 'ALL' }, { policy: 'ANY' }, { policy: 'N_OF_M', n: 2 }];
  test.each([
    [ALL, 'ad bd', 'PENDING'],
    [ALL, 'cd bs ad', 'ac'],
    [ALL, 'bf', 'FAILED'],
    [ALL, 'as bs cs', 'SKIPPED'],
    [ANY, 'af cd bd', 'c'],
    [ANY, 'af bs', 'PENDING'],
    [ANY, 'af bs cs', 'FAILED'],
    [ANY, 'as bs cs', 'SKIPPED'],
    [TWO, 'cd bd ad', 'bc'],
    [TWO, 'af bf', 'FAILED'],
    [TWO, 'as bs', 'PENDING'],
    [TWO, 'as bs cd', 'FAILED'],
    [TWO, 'as bs cs', 'SKIPPED'],
  ])('%o after %s is %s', (config, moves, expected) => expect(merged(config, moves)).toBe(expected));

  test('simultaneous deliveries count in port order, behind earlier ones, however long their paths', () => {
    const sim = new Simulation(
      flow(
        {
          early: ask(),
          late: ask(),
          hop: node('CONTROL_NOOP'),
          join: node('CONTROL_MERGE', { policy: 'N_OF_M', n: 2, inputs: ['far', 'near', 'first'] }),
        },
        {
          wires: [
            'late.text -> hop.value',
            'hop.value -> join.far',
            'late.text -> join.near',
            'early.text -> join.first',
          ],
        },
      ),
    );
    sim.succeed('early', { text: 'e' });
    sim.succeed('late', { text: 'l' });
    expect(sim.node('join').outputs).toEqual({ value: { far: 'l', first: 'e' }, list: ['l', 'e'] });
  });

  test('a loser that is beaten in the step that readies it never starts', () => {
    const sim = new Simulation(
      flow(
        { paid: ask(), join: node('CONTROL_MERGE', { policy: 'ANY', inputs: ['paid', 'given'] }) },
        { inputs: { x: 'text' }, wires: ['paid.text -> join.paid', '$inputs.x -> join.given'] },
      ),
      { x: 'cached' },
    );
    expect([sim.asked, sim.statuses]).toEqual([[], { paid: 'CANCELED', join: 'COMPLETED' }]);
  });
});

test("a run's error is that of the first by id among the nodes where failures began", () => {
  const sim = new Simulation(
    flow({ a: node('CONTROL_MERGE', { inputs: ['in'] }), y: ask(), z: ask() }, { wires: ['z.text -> a.in'] }),
  );
  sim.fail('z');
  sim.fail('y');
  expect(sim.run.error).toEqual({ node: 'y', code: 'BROKE', message: 'y broke' });
});

test('a skipped edge outweighs a failed one', () => {
  const sim = new Simulation(
    flow(
      { bad: ask(), gate, next: ask() },
      {
        inputs: { x: 'text' },
        wires: ['$inputs.x -> gate.value', 'bad.text -> next.after', 'gate.open -> next.after'],
      },
    ),
    { x: '' },
  );
  sim.fail('bad');
  expect(sim.node('next').status).toBe('PENDING');
  sim.succeed('gate', { else: '' });
  expect(sim.node('next').reason).toBe('UPSTREAM_SKIPPED');
});

describe('budgets', () => {
  const last = (events) => events.find((event) => event.node);

  test('are spent apart, and the backoff doubles but never undercuts Retry-After', () => {
    const sim = new Simulation(
      flow({ a: ask({ retry: { contentAttempts: 2, transientAttempts: 4, backoffMs: 100 } }) }),
    );
    const waitAfter = (failure) => last(sim.fail('a', failure)).retryAt - sim.now;
    expect(waitAfter({ remedy: 'transient' })).toBe(100);
    expect(waitAfter({ remedy: 'content' })).toBe(0);
    expect(waitAfter({ remedy: 'transient', retryAfterMs: 50 })).toBe(200);
    expect(waitAfter({ remedy: 'transient', retryAfterMs: 9000 })).toBe(9000);
    expect(last(sim.fail('a', { remedy: 'content' })).error.message).toBe('Gave up after 2 attempts. a broke');
  });

  test('the fallback model gets a fresh transient budget, once', () => {
    const sim = new Simulation(flow({ a: ask({ retry: { transientAttempts: 2 } }, { fallbackModel: 'other/m' }) }));
    const steps = [1, 2, 3, 4].map(() => last(sim.fail('a', { remedy: 'transient' })));
    expect(steps.map(({ attempt, fallback, type }) => (fallback ? 'fallback' : (attempt ?? type)))).toEqual([
      2,
      'fallback',
      2,
      'NODE_FAILED',
    ]);
  });

  test('a restart repeats an inline call for free and voids its text, but never repeats a submission', () => {
    const sim = new Simulation(flow({ inline: ask({ retry: { transientAttempts: 1 } }), task: ask() }));
    const report = (node, report) =>
      sim.send({ type: 'reported', unit: { node }, report: { type: 'NODE_PROGRESS', ...report } });
    report('inline', { call: { job: '1', model: 'm' }, delta: 'half' });
    report('task', { call: { job: '2', model: 'm', external: true } });
    sim.asked.length = 0;
    sim.send({ type: 'resume' });
    expect(sim.asked).toEqual([{ node: 'inline' }]);
    expect(sim.node('inline')).toMatchObject({ text: undefined, transientFailures: 0 });
    expect(sim.node('task').error.code).toBe('SUBMISSION_UNKNOWN');
  });
});

describe('each', () => {
  const workflow = flow(
    { write: ask({ each: 'topic' }, { prompt: '{{ topic }}' }) },
    { inputs: { topics: 'list<text>' }, wires: ['$inputs.topics -> write.topic'], outputs: { all: 'write.text' } },
  );

  test('gives lists in item order, and an empty list for an empty one', () => {
    const sim = new Simulation(workflow, { topics: ['a', 'b'] });
    sim.succeed('write', { text: 'B' }, 1);
    sim.succeed('write', { text: 'A' }, 0);
    expect(outputsOf(sim.run)).toEqual({ all: ['A', 'B'] });
    expect(outputsOf(new Simulation(workflow, { topics: [] }).run)).toEqual({ all: [] });
  });

  test('fails only once all items have ended, and a retry matches the good ones by value', () => {
    const first = new Simulation(workflow, { topics: ['a', 'a', 'b', 'c'] });
    first.fail('write', {}, 1);
    for (const item of [0, 2]) first.succeed('write', { text: `old ${item}` }, item);
    expect(first.node('write').status).toBe('RUNNING');
    first.succeed('write', { text: 'old 3' }, 3);
    expect(first.run.error).toMatchObject({
      node: 'write',
      item: 1,
      message: '1 of 4 items failed. Item 1: write broke',
    });

    const retry = new Simulation(workflow, { topics: ['new', 'b', 'a', 'a', 'c'] }, { of: first, from: ['write[3]'] });
    expect(retry.node('write').items.map(({ outputs }) => outputs?.text)).toEqual([
      undefined,
      'old 2',
      'old 0',
      undefined,
      undefined,
    ]);
  });
});

describe('a retry of a race', () => {
  const race = (prompt) =>
    flow(
      {
        a: ask(),
        b: ask({}, { prompt }),
        join: node('CONTROL_MERGE', { policy: 'ANY', inputs: ['a', 'b'], losers: 'keep' }),
      },
      { wires: ['a.text -> join.a', 'b.text -> join.b'], outputs: { won: 'join.value' } },
    );
  const first = new Simulation(race('Go.'));
  first.succeed('b', { text: 'b' });
  first.fail('a');

  test('keeps the winner, and starts no loser', () => {
    const retry = new Simulation(race('Go.'), {}, { of: first });
    expect([retry.asked, outputsOf(retry.run)]).toEqual([[], { won: 'b' }]);
  });

  test.each([
    ['edited', race('Go on.'), []],
    ['named', race('Go.'), ['b']],
  ])('is raced again when the winner is %s', (_, workflow, from) => {
    expect(new Simulation(workflow, {}, { of: first, from }).asked).toEqual([{ node: 'a' }, { node: 'b' }]);
  });
});

test('a chain of 10,000 nodes runs without recursion', () => {
  const ids = Array.from({ length: 10_000 }, (_, index) => `n${index}`);
  const wires = ids.slice(1).map((id, index) => `n${index}.value -> ${id}.value`);
  const sim = new Simulation(
    flow(Object.fromEntries(ids.map((id) => [id, node('CONTROL_NOOP')])), { wires, outputs: { end: 'n9999.value' } }),
  );
  expect([sim.run.status, outputsOf(sim.run)]).toEqual(['COMPLETED', { end: null }]);
});

test('a retry reuses work on JSON that has a key named constructor', () => {
  const workflow = flow(
    { write: ask({}, { prompt: '{{ car }}' }) },
    { inputs: { car: 'json' }, wires: ['$inputs.car -> write.car'] },
  );
  const inputs = (name) => ({ car: { constructor: { name } } });
  const first = new Simulation(workflow, inputs('Lotus'));
  first.succeed('write', { text: 'Fast.' });
  expect(new Simulation(workflow, inputs('Lotus'), { of: first }).asked).toEqual([]);
  expect(new Simulation(workflow, inputs('March'), { of: first }).asked).toEqual([{ node: 'write' }]);
});
