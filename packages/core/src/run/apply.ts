import type { PlanNode } from '../plan.ts';
import { own, type Values } from '../values.ts';
import { type Completed, hasEnded, type NodeStatus, type RunEvent, type UnitEvent } from './events.ts';
import {
  findNode,
  inputsOf,
  type NodeState,
  newUnit,
  portStatus,
  type RunState,
  StoredValue,
  stateOf,
  type UnitState,
} from './state.ts';

/** Folds one event into a run. The server, recovery and the canvas all learn a run's state from this alone. */
export function apply(run: RunState, event: RunEvent): void {
  run.seq = event.seq;
  if ('node' in event) {
    const state = findNode(run, event.node);
    const unit = event.item === undefined ? state : state?.items?.[event.item];
    if (!state || !unit) throw new Error(`Event ${event.seq} is about ${event.node}, which this run does not have.`);
    applyToUnit(run, state, unit, event);
  } else if (event.type === 'STARTED') {
    start(run, event.at);
  } else {
    run.status = event.type;
    run.endedAt = event.at;
    if (event.type === 'FAILED') run.error = event.error;
  }
}

function start(run: RunState, at: number): void {
  run.status = 'RUNNING';
  run.startedAt = at;
  for (const state of run.nodes) {
    const { incoming } = state.node;
    for (const { from } of incoming) if (!from.node) state.delivered++;
    if (state.delivered > 0 || incoming.length === 0) putOnAgenda(run, state);
  }
}

function applyToUnit(run: RunState, state: NodeState, unit: UnitState, event: UnitEvent): void {
  switch (event.type) {
    case 'NODE_STARTED':
      state.status = 'RUNNING';
      state.startedAt = event.at;
      if (event.items === undefined) break;
      state.items = Array.from({ length: event.items }, () => newUnit('RUNNING'));
      putOnAgenda(run, state);
      break;
    case 'NODE_PROGRESS':
      progress(run, unit, event);
      break;
    case 'NODE_RETRYING':
      unit.status = 'WAITING';
      unit.retrying = event;
      unit.call = unit.text = undefined;
      if (event.budget === 'content') {
        unit.contentFailures++;
        unit.rejection = { reason: event.error.message, reply: event.reply };
      }
      if (event.budget === 'transient') unit.transientFailures = event.fallback ? 0 : unit.transientFailures + 1;
      if (event.fallback) unit.onFallback = true;
      break;
    case 'NODE_WAITING':
      state.status = 'WAITING';
      state.question = event.question;
      run.approvals++;
      break;
    case 'NODE_EXTERNAL_SUBMITTED':
      unit.status = 'WAITING';
      unit.task = { job: event.job, model: unit.call?.model ?? '', handle: event.handle, submittedAt: event.at };
      break;
    case 'NODE_EXTERNAL_COMPLETED':
      unit.status = 'RUNNING';
      break;
    case 'NODE_COMPLETED':
      unit.outputs = completedOutputs(run, state, event);
      if (event.reused) unit.reused = true;
      if (event.accepted) state.accepted = event.accepted;
      if (event.by) state.decidedBy = event.by;
      end(run, state, unit, 'COMPLETED', event);
      break;
    case 'NODE_FAILED':
      unit.error = event.error;
      end(run, state, unit, 'FAILED', event);
      break;
    case 'NODE_SKIPPED':
      state.reason = event.reason;
      if (event.by) state.decidedBy = event.by;
      end(run, state, unit, 'SKIPPED', event);
      break;
    case 'NODE_CANCELED':
      state.reason = event.reason;
      for (const item of state.items ?? []) if (!hasEnded(item.status)) item.status = 'CANCELED';
      end(run, state, unit, 'CANCELED', event);
      break;
  }
}

function progress(run: RunState, unit: UnitState, event: Extract<UnitEvent, { type: 'NODE_PROGRESS' }>): void {
  const { delta, percent, call, usage } = event;
  if (delta) unit.text = (unit.text ?? '') + delta;
  if (percent !== undefined) unit.percent = percent;
  if (call) {
    unit.status = 'RUNNING';
    unit.call = call;
    run.usage.calls++;
  }
  if (usage) run.usage.tokens += usage.tokens;
  if (usage?.costUsd !== undefined) {
    run.usage.costUsd += usage.costUsd;
    run.usage.pricedCalls++;
  }
}

export function completedOutputs(run: RunState, state: NodeState, event: Completed): Values {
  const { node } = state;
  if (event.stored) {
    const stored = Object.entries(event.stored).map(([port, ref]) => [port, new StoredValue(ref)]);
    return { ...event.outputs, ...Object.fromEntries(stored) };
  }
  if (event.outputs) return event.outputs;
  if (state.items) {
    const { items } = state;
    const listAt = (port: string): unknown[] => items.map(({ outputs }) => own(outputs, port));
    return Object.fromEntries([...node.outputTypes.keys()].map((port) => [port, listAt(port)]));
  }
  const inputs = inputsOf(run, node);
  if (node.kind !== 'CONTROL_MERGE') return { [event.port ?? 'value']: inputs.value ?? null };
  const accepted = event.accepted ?? [];
  const list = accepted.map((port) => inputs[port]);
  const byPort = (): Values => Object.fromEntries(accepted.map((port) => [port, inputs[port]]));
  return { value: node.config.policy === 'ANY' ? list[0] : byPort(), list };
}

function end(run: RunState, state: NodeState, unit: UnitState, status: NodeStatus, event: UnitEvent): void {
  unit.status = status;
  unit.endedAt = event.at;
  if (status === 'COMPLETED' && unit.text) unit.text = undefined;
  if (unit !== state) {
    if (status === 'COMPLETED') state.itemsCompleted++;
    else state.itemsFailed++;
    putOnAgenda(run, state);
    return;
  }
  state.endSeq = event.seq;
  run.liveNodes--;
  if (state.question !== undefined) {
    state.question = undefined;
    run.approvals--;
  }
  for (const { from, to } of state.node.outgoing) {
    const edge = portStatus(state, from.port);
    // Only a canceled node leaves its edges open, and whatever they lead to has ended or is being canceled too.
    if (edge === 'pending') continue;
    const target = stateOf(run, to);
    target[edge]++;
    putOnAgenda(run, target);
  }
  if (status === 'COMPLETED' && state.node.kind === 'CONTROL_MERGE' && !state.superseded) release(run, state.node);
}

const isCompletedMerge = ({ node, status }: NodeState): boolean =>
  node.kind === 'CONTROL_MERGE' && status === 'COMPLETED';

/** A merge that was reused had its losers' results, or did without them, in the earlier run. */
const keepsLosers = ({ node, status, reused }: NodeState): boolean =>
  node.kind === 'CONTROL_MERGE' && status === 'COMPLETED' && node.config.losers === 'keep' && !reused;

/** A merge has completed, so it needs its sources no more; nor do the nodes that this leaves superseded. */
function release(run: RunState, merge: PlanNode): void {
  const released = [merge];
  for (const { incoming } of released) {
    for (const { from } of incoming) {
      if (!from.node) continue;
      const source = stateOf(run, from.node);
      if (--source.neededEdges > 0 || from.node.isWorkflowOutput) continue;
      source.superseded = true;
      source.kept = from.node.outgoing.some(({ to }) => stateOf(run, to).kept || keepsLosers(stateOf(run, to)));
      putOnAgenda(run, source);
      // A completed merge released its own sources when it completed.
      if (!isCompletedMerge(source)) released.push(from.node);
    }
  }
}

function putOnAgenda(run: RunState, state: NodeState): void {
  if (state.onAgenda || hasEnded(state.status)) return;
  state.onAgenda = true;
  run.agenda.push(state);
}
