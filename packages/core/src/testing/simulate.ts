import { expect } from 'vitest';
import { decide, type Happening } from '../run/decide.ts';
import type { RunEvent, UnitRef } from '../run/events.ts';
import { Reuse } from '../run/reuse.ts';
import { createRun, findNode, type RunState } from '../run/state.ts';
import { compile } from '../validation/validate.ts';
import type { Values } from '../values.ts';

/** Drives the run machine by hand, standing in for the server and its executors. */
export class Simulation {
  readonly run: RunState;
  readonly log: RunEvent[] = [];
  /** Every attempt that the machine has asked for. */
  readonly asked: UnitRef[] = [];
  readonly #reuse: Reuse | undefined;
  now = 1000;

  constructor(workflow: unknown, inputs: Values = {}, retry?: { of: Simulation; from?: string[] }) {
    const { plan, problems } = compile(workflow);
    expect(problems).toBeUndefined();
    this.run = createRun(plan as NonNullable<typeof plan>, inputs);
    this.#reuse = retry && new Reuse(this.run, retry.of.run, retry.from ?? []);
    this.send({ type: 'start' });
  }

  send(happening: Happening) {
    const { events, execute } = decide(this.run, happening, this.now, this.#reuse);
    for (const event of events) this.log.push(event);
    for (const unit of execute) this.asked.push(unit);
    return events;
  }

  succeed = (node: string, outputs: Values, item?: number) =>
    this.send({ type: 'succeeded', unit: item === undefined ? { node } : { node, item }, outputs });

  fail = (node: string, failure = {}, item?: number) =>
    this.send({
      type: 'failed',
      unit: item === undefined ? { node } : { node, item },
      failure: { code: 'BROKE', message: `${node} broke`, remedy: 'fatal', ...failure },
    });

  node = (id: string) => findNode(this.run, id) as NonNullable<ReturnType<typeof findNode>>;

  get statuses() {
    return Object.fromEntries(this.run.nodes.map(({ node, status }) => [node.id, status]));
  }
}
