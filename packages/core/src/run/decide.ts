import type { Values } from '../values.ts';
import { type EventBody, hasEnded, type Report, type RunError, type RunEvent, type UnitRef } from './events.ts';
import { type AttemptFailure, afterFailure, afterInterruption } from './retry-policy.ts';
import type { Reuse } from './reuse.ts';
import { findNode, findUnit, type NodeState, type RunState, type UnitState } from './state.ts';
import { Step } from './step.ts';

/** Something that happened to a run. */
export type Happening =
  | { type: 'start'; by?: string }
  /** A server has replayed the log, and nothing is in flight. */
  | { type: 'resume' }
  | { type: 'cancel'; by?: string }
  /** The run cannot go on, through no fault of one node. */
  | { type: 'abandon'; error: RunError }
  | { type: 'answer'; node: string; approve: boolean; by?: string }
  | { type: 'reported'; unit: UnitRef; report: Report }
  | { type: 'succeeded'; unit: UnitRef; outputs: Values }
  | { type: 'failed'; unit: UnitRef; failure: AttemptFailure };

export interface Decision {
  /** Already applied to the run. They belong together: store all of them or none. */
  events: RunEvent[];
  /** Units to make an attempt at, each no earlier than its `retrying.retryAt`. Work on a node that has ended is void. */
  execute: UnitRef[];
}

/** The run machine. It has no clock and does nothing: it says what is now true, and what to do next. */
export function decide(run: RunState, happening: Happening, now: number, reuse?: Reuse): Decision {
  const step = new Step(run, now, reuse);
  if (!hasEnded(run.status)) {
    react(run, step, happening, now);
    step.settle();
  }
  return step;
}

function react(run: RunState, step: Step, happening: Happening, now: number): void {
  switch (happening.type) {
    case 'start':
      if (run.seq === 0) step.emit({ type: 'STARTED', by: happening.by });
      return;
    case 'resume':
      for (const state of run.nodes) resume(step, state, now);
      return;
    case 'cancel':
      stop(run, step, { type: 'CANCELED', by: happening.by });
      return;
    case 'abandon':
      stop(run, step, { type: 'FAILED', error: happening.error });
      return;
    case 'answer': {
      const { node, approve, by } = happening;
      if (findNode(run, node)?.question === undefined) return;
      step.emit(approve ? { type: 'NODE_COMPLETED', node, by } : { type: 'NODE_SKIPPED', node, reason: 'DENIED', by });
      return;
    }
  }

  const { unit: ref } = happening;
  const [state, unit] = [findNode(run, ref.node), findUnit(run, ref)];
  // Word from a unit that has ended, such as a loser's late reply, changes nothing.
  if (!state || !unit || !isAtWork(unit)) return;
  if (happening.type === 'reported') step.emit({ ...ref, ...happening.report });
  else if (happening.type === 'succeeded') step.complete(state, ref.item, happening.outputs);
  else {
    step.emit({ ...ref, ...afterFailure(state.node, unit, happening.failure, now) });
    if (isAtWork(unit)) step.execute.push(ref);
  }
}

const isAtWork = ({ status }: UnitState): boolean => status === 'RUNNING' || status === 'WAITING';

function resume(step: Step, state: NodeState, now: number): void {
  const node = state.node.id;
  const units = state.items?.map((unit, item): [UnitState, UnitRef] => [unit, { node, item }]) ?? [[state, { node }]];
  for (const [unit, ref] of units) {
    if (isAtWork(unit) && unit.call && !unit.task) step.emit({ ...ref, ...afterInterruption(state.node, unit, now) });
    if (isAtWork(unit)) step.execute.push(ref);
  }
}

function stop(run: RunState, step: Step, end: EventBody): void {
  for (const { node, status } of run.nodes) {
    if (!hasEnded(status)) step.emit({ type: 'NODE_CANCELED', node: node.id, reason: 'RUN_ENDED' });
  }
  step.emit(end);
}
