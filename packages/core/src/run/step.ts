import { LIMITS } from '../limits.ts';
import type { PlanNodeOf } from '../plan.ts';
import { own, type Values } from '../values.ts';
import { apply, completedOutputs } from './apply.ts';
import { type Completed, type EventBody, hasEnded, type RunEvent, type UnitRef } from './events.ts';
import { excessOf, tooManyItems } from './limits.ts';
import { acceptedPorts, mergeVerdict, unsatisfiedMessage } from './merge.ts';
import { outcomeOf } from './outcome.ts';
import type { Reuse } from './reuse.ts';
import { inputsOf, isDelivered, type NodeState, type RunState, type UnitState } from './state.ts';

/** One indivisible move of a run: all that follows from one happening without waiting for the outside world. */
export class Step {
  readonly events: RunEvent[] = [];
  /** Units to make an attempt at. */
  readonly execute: UnitRef[] = [];
  readonly #run: RunState;
  readonly #now: number;
  readonly #reuse: Reuse | undefined;
  readonly #startSeq: number;

  constructor(run: RunState, now: number, reuse: Reuse | undefined) {
    this.#run = run;
    this.#now = now;
    this.#reuse = reuse;
    this.#startSeq = run.seq;
  }

  emit(body: EventBody): void {
    const event: RunEvent = { seq: this.#run.seq + 1, at: this.#now, ...body };
    this.events.push(event);
    apply(this.#run, event);
  }

  complete(state: NodeState, item: number | undefined, outputs: Values, extra?: Pick<Completed, 'reused'>): void {
    const { id: node, kind } = state.node;
    const result =
      kind === 'CONTROL_BRANCH' ? { port: Object.keys(outputs)[0] } : kind !== 'CONTROL_NOOP' && { outputs };
    this.emit({ type: 'NODE_COMPLETED', node, ...(item !== undefined && { item }), ...result, ...extra });
  }

  /**
   * Works off the agenda, ancestors first, so that a merge sees all simultaneous deliveries whatever the order of the
   * file. Real work starts last: a node that this same step supersedes never starts at all.
   */
  settle(): void {
    const run = this.#run;
    if (run.status !== 'RUNNING') return;
    const ready = new Set<NodeState>();
    this.#drain(ready);
    for (const state of ready) if (!hasEnded(state.status)) this.#begin(state);
    this.#drain(ready);
    if (run.liveNodes === 0) this.emit(outcomeOf(run));
  }

  #drain(ready: Set<NodeState>): void {
    for (let state = this.#run.agenda.pop(); state; state = this.#run.agenda.pop()) {
      state.onAgenda = false;
      if (!hasEnded(state.status) && this.#review(state) === 'ready') ready.add(state);
    }
  }

  #review(state: NodeState): 'ready' | undefined {
    const { node, delivered, skipped, failed } = state;
    if (state.superseded && !state.kept) this.emit({ type: 'NODE_CANCELED', node: node.id, reason: 'SUPERSEDED' });
    else if (state.items) this.#gather(state, state.items);
    else if (state.status !== 'PENDING') return undefined;
    else if (node.kind === 'CONTROL_MERGE') this.#merge(node, state);
    else if (skipped > 0) this.emit({ type: 'NODE_SKIPPED', node: node.id, reason: 'UPSTREAM_SKIPPED' });
    else if (delivered + failed < node.incoming.length) return undefined;
    else if (failed > 0) this.emit({ type: 'NODE_SKIPPED', node: node.id, reason: 'UPSTREAM_FAILED' });
    else if (!this.#endAtOnce(state)) return 'ready';
    return undefined;
  }

  /** Ends a node that has no work to do: a plain NOOP, a list that is empty or too long, or one whose result can be reused. */
  #endAtOnce(state: NodeState): boolean {
    const { node } = state;
    if (node.each !== undefined) {
      const items = this.#itemCount(state, node.each);
      if (items > LIMITS.items) {
        this.emit({ type: 'NODE_STARTED', node: node.id });
        this.emit({ type: 'NODE_FAILED', node: node.id, error: tooManyItems(items) });
        return true;
      }
      const earlier = this.#reuse?.itemOutputs(node, node.each) ?? [];
      if (earlier.filter(Boolean).length < items) return false;
      this.#beginItems(state, items, earlier);
      return true;
    }
    const passes = node.kind === 'CONTROL_NOOP' && (!node.config.approval || this.#run.dryRun);
    const earlier = passes ? undefined : this.#reuse?.outputs(node);
    if (!passes && !earlier) return false;
    this.emit({ type: 'NODE_STARTED', node: node.id });
    if (earlier) this.complete(state, undefined, earlier, { reused: true });
    else this.emit({ type: 'NODE_COMPLETED', node: node.id });
    return true;
  }

  #begin(state: NodeState): void {
    const { node } = state;
    if (node.each !== undefined) {
      this.#beginItems(state, this.#itemCount(state, node.each), this.#reuse?.itemOutputs(node, node.each) ?? []);
      return;
    }
    this.emit({ type: 'NODE_STARTED', node: node.id });
    if (node.kind === 'CONTROL_NOOP')
      this.emit({ type: 'NODE_WAITING', node: node.id, question: node.config.approval ?? '' });
    this.execute.push({ node: node.id });
  }

  #itemCount({ node }: NodeState, each: string): number {
    return (own(inputsOf(this.#run, node), each) as unknown[]).length;
  }

  #beginItems(state: NodeState, items: number, earlier: (Values | undefined)[]): void {
    const node = state.node.id;
    this.emit({ type: 'NODE_STARTED', node, items });
    for (let item = 0; item < items; item++) {
      const outputs = earlier[item];
      if (outputs) this.complete(state, item, outputs, { reused: true });
      else this.execute.push({ node, item });
    }
  }

  /** Ends a node with `each` once all of its items have ended. */
  #gather(state: NodeState, items: UnitState[]): void {
    const node = state.node.id;
    if (state.itemsCompleted + state.itemsFailed < items.length) return;
    const item = items.findIndex(({ error }) => error);
    const error = items[item]?.error;
    if (error) {
      const message = `${state.itemsFailed} of ${items.length} items failed. Item ${item}: ${error.message}`;
      this.emit({ type: 'NODE_FAILED', node, error: { code: error.code, message, item } });
    } else {
      const reused = items.length > 0 && items.every((unit) => unit.reused);
      this.#assemble(state, { type: 'NODE_COMPLETED', ...(reused && { reused }) });
    }
  }

  #merge(merge: PlanNodeOf<'CONTROL_MERGE'>, state: NodeState): void {
    const run = this.#run;
    const node = merge.id;
    const winners = this.#reuse?.winners(merge);
    const won = winners && new Set(winners);
    const reused = won && merge.incoming.every((edge) => !won.has(edge.toPort) || isDelivered(run, edge));
    const verdict = reused ? 'complete' : mergeVerdict(merge, state);
    if (verdict === 'wait') return;
    if (verdict === 'skip') {
      this.emit({ type: 'NODE_SKIPPED', node, reason: 'UPSTREAM_SKIPPED' });
      return;
    }
    this.emit({ type: 'NODE_STARTED', node });
    if (verdict === 'fail') {
      const error = { code: 'MERGE_UNSATISFIED', message: unsatisfiedMessage(merge, state) };
      this.emit({ type: 'NODE_FAILED', node, error });
    } else if (reused) {
      this.#assemble(state, { type: 'NODE_COMPLETED', accepted: winners, reused });
    } else {
      this.#assemble(state, { type: 'NODE_COMPLETED', accepted: acceptedPorts(run, merge, this.#startSeq) });
    }
  }

  /** Completes a node whose outputs are made of earlier values, unless together they are too much for a port. */
  #assemble(state: NodeState, completed: Completed): void {
    const node = state.node.id;
    const error = excessOf(this.#run, state.node, completedOutputs(this.#run, state, completed));
    this.emit(error ? { type: 'NODE_FAILED', node, error } : { ...completed, node });
  }
}
