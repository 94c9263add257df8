import fc from 'fast-check';
import { expect, test } from 'vitest';
import { flow, node } from '../testing/flow.ts';
import { Simulation } from '../testing/simulate.ts';
import { apply } from './apply.ts';
import { hasEnded } from './events.ts';
import { createRun, inputsOf, outputsOf } from './state.ts';

const RUNS = { seed: 20270104, numRuns: 400 };

const sketch = (policies) =>
  fc.record({
    kind: fc.constantFrom('work', 'work', 'work', 'noop', 'branch', 'merge', 'merge'),
    sources: fc.array(fc.nat(), { minLength: 1, maxLength: 4 }),
    policy: fc.constantFrom(...policies),
    n: fc.nat(),
    losers: fc.constantFrom('cancel', 'keep'),
    fails: fc.nat(4).map((roll) => roll === 0),
    takesElse: fc.boolean(),
    isOutput: fc.nat(3).map((roll) => roll === 0),
  });

/** A valid graph, with what each of its nodes will do when it is asked. */
const graphs = (policies = ['ALL', 'ANY', 'N_OF_M']) =>
  fc.array(sketch(policies), { minLength: 1, maxLength: 16, size: 'max' }).map((sketches) => {
    const [ports, nodes, wires, outputs, fates] = [['$inputs.seed'], {}, [], {}, {}];
    for (const [index, { kind, policy, losers, ...picks }] of sketches.entries()) {
      const id = `n${index}`;
      const sources = picks.sources.map((pick) => ports[ports.length - 1 - (pick % ports.length)]);
      const inputs = sources.map((_, at) => (kind === 'merge' ? `p${at}` : at === 0 ? 'value' : 'after'));
      nodes[id] = {
        work: node('TRANSFORM_SCRIPT', { inputs: { value: 'json' }, code: 'return value;' }),
        noop: node('CONTROL_NOOP'),
        branch: node('CONTROL_BRANCH', { cases: [{ name: 'value', when: 'true' }] }),
        merge: node('CONTROL_MERGE', { policy, inputs, losers, n: 1 + (picks.n % inputs.length) }),
      }[kind];
      wires.push(...sources.map((source, at) => `${source} -> ${id}.${inputs[at]}`));
      ports.push(`${id}.value`, ...(kind === 'branch' ? [`${id}.else`] : []));
      if (picks.isOutput) outputs[id] = `${id}.value`;
      fates[id] = picks;
    }
    return { workflow: flow(nodes, { inputs: { seed: 'json' }, wires, outputs }), fates };
  });

const schedules = fc.array(fc.nat(), { minLength: 16, maxLength: 16 });

/** Finishes the units that were asked for in the schedule's order, even those that have been canceled since. */
function play({ workflow, fates }, schedule, retry?, steps = Number.POSITIVE_INFINITY) {
  const sim = new Simulation(workflow, { seed: 0 }, retry);
  const done = new Set();
  for (let step = 0; step < steps && done.size < sim.asked.length; step++) {
    const open = sim.asked.filter((unit) => !done.has(unit));
    const unit = open[schedule[step % schedule.length] % open.length];
    done.add(unit);
    const planned = sim.node(unit.node).node;
    const { fails, takesElse } = fates[unit.node];
    const { value } = inputsOf(sim.run, planned);
    if (fails) sim.fail(unit.node);
    else if (planned.kind === 'CONTROL_BRANCH') sim.succeed(unit.node, { [takesElse ? 'else' : 'value']: value });
    else sim.succeed(unit.node, { value: [unit.node, value] });
  }
  return sim;
}

const outcome = ({ run, statuses }) => ({ status: run.status, error: run.error, outputs: outputsOf(run), statuses });

test('every run ends, once and last, with every node ended and none started twice', () => {
  fc.assert(
    fc.property(graphs(), schedules, (graph, schedule) => {
      const { run, log, asked } = play(graph, schedule);
      expect(log.filter(({ type }) => hasEnded(type))).toEqual([log.at(-1)]);
      expect(log.map(({ seq }) => seq)).toEqual(log.map((_, index) => index + 1));
      expect(run.nodes.filter(({ status }) => !hasEnded(status))).toEqual([]);
      for (const units of [log.filter(({ type }) => type === 'NODE_STARTED'), asked]) {
        expect(new Set(units.map((unit) => unit.node)).size).toBe(units.length);
      }
    }),
    RUNS,
  );
});

test('where no merge is a race, the end does not depend on the schedule', () => {
  fc.assert(
    fc.property(graphs(['ALL']), schedules, schedules, (graph, one, other) => {
      const [first, second] = [play(graph, one), play(graph, other)];
      expect(outputsOf(first.run)).toEqual(outputsOf(second.run));
      expect([first.run.status, first.run.error]).toEqual([second.run.status, second.run.error]);
      // A node that only led to a skipped path of a completed merge is canceled if it is still at work by then.
      for (const id of Object.keys(graph.fates).filter((id) => !first.node(id).superseded)) {
        expect(first.node(id).status).toBe(second.node(id).status);
      }
    }),
    RUNS,
  );
});

test('the order of nodes and edges in the file means nothing', () => {
  fc.assert(
    fc.property(graphs(), (graph) => {
      const { nodes, edges } = graph.workflow;
      const ends = [graph.workflow, { ...graph.workflow, nodes: nodes.toReversed(), edges: edges.toReversed() }].map(
        (workflow) => {
          const sim = new Simulation(workflow, { seed: 0 });
          for (const { id } of nodes) if (!graph.fates[id].fails) sim.succeed(id, { value: id });
          return outcome(sim);
        },
      );
      expect(ends[0]).toEqual(ends[1]);
    }),
    RUNS,
  );
});

test('replaying the log, as JSON, gives the live state at any point', () => {
  fc.assert(
    fc.property(graphs(), schedules, fc.nat(12), (graph, schedule, steps) => {
      const { run, log } = play(graph, schedule, undefined, steps);
      const replayed = createRun(run.plan, run.inputs);
      for (const event of JSON.parse(JSON.stringify(log))) apply(replayed, event);
      const facts = ({ agenda, plan, nodes, ...rest }) => ({
        ...rest,
        nodes: nodes.map(({ node, onAgenda, ...own }) => own),
      });
      expect(facts(replayed)).toEqual(facts(run));
    }),
    RUNS,
  );
});

test('the superseded nodes are those that the rule names, and only they are canceled', () => {
  fc.assert(
    fc.property(graphs(), schedules, (graph, schedule) => {
      const sim = play(graph, schedule);
      const isCompletedMerge = (planned) =>
        planned.kind === 'CONTROL_MERGE' && sim.node(planned.id).status === 'COMPLETED';
      const isSuperseded = ({ isWorkflowOutput, outgoing }) =>
        !isWorkflowOutput &&
        outgoing.length > 0 &&
        outgoing.every(({ to }) => isCompletedMerge(to) || isSuperseded(to));
      for (const state of sim.run.nodes) {
        expect(state.superseded).toBe(isSuperseded(state.node));
        if (state.status === 'CANCELED') expect(state.superseded).toBe(true);
      }
      const unforgiven = sim.run.nodes.some(({ status, node }) => status === 'FAILED' && !isSuperseded(node));
      expect(sim.run.status === 'FAILED').toBe(unforgiven);
    }),
    RUNS,
  );
});

test('a cancel at any point ends everything at once, and nothing follows it', () => {
  fc.assert(
    fc.property(graphs(), schedules, fc.nat(6), (graph, schedule, steps) => {
      const sim = play(graph, schedule, undefined, steps);
      const before = sim.run.status;
      sim.send({ type: 'cancel' });
      expect(sim.run.status).toBe(hasEnded(before) ? before : 'CANCELED');
      expect(sim.run.liveNodes).toBe(0);
      for (const unit of sim.asked) expect(sim.succeed(unit.node, { value: 'late' })).toEqual([]);
    }),
    RUNS,
  );
});

test('a retry repeats no completed node, keeps every merge, and of a sound run does no work', () => {
  fc.assert(
    fc.property(graphs(), schedules, schedules, (graph, one, other) => {
      const first = play(graph, one);
      const retry = play(graph, other, { of: first });
      for (const unit of retry.asked) expect(first.node(unit.node).status).not.toBe('COMPLETED');
      for (const { node, accepted } of first.run.nodes)
        if (accepted) expect(retry.node(node.id).accepted).toEqual(accepted);
      if (first.run.status !== 'COMPLETED') return;
      expect(retry.asked).toEqual([]);
      expect(outputsOf(retry.run)).toEqual(outputsOf(first.run));
    }),
    RUNS,
  );
});
