import {
  apply,
  createRun,
  findNode,
  formatUnitRef,
  hasEnded,
  INPUTS_ID,
  type NodeState,
  own,
  parsePortRef,
  planOf,
  type RunEvent,
  type RunState,
  type UnitEvent,
  type UnitRef,
  type Values,
  type Workflow,
} from '@weir/core';
import { runOfStored } from '../values/stored-runs.ts';

/** What a run was started with. All else follows from its events. */
export interface RunFacts {
  id: string;
  workflow: Workflow;
  inputs: Values;
  dryRun: boolean;
  retryOf?: string | null;
}

/** The topic of every change. No node's id can be this. */
export const WHOLE_RUN = '$run';

type Listener = () => void;

/**
 * A run as the browser knows it: its log, folded by the same `apply` as on the server. Events are folded as they come,
 * so a hidden tab builds up no backlog, but listeners hear of them once per frame, and only of their own node's.
 */
export class RunView {
  readonly facts: RunFacts;
  /** The whole log so far, also beyond the point that `seek` shows. */
  readonly events: RunEvent[] = [];
  #state: RunState;
  #shownSeq = Infinity;
  /** By unit: its events, but for the text that it streamed. */
  readonly #stories = new Map<string, UnitEvent[]>();
  readonly #latest = new Map<string, UnitEvent>();
  readonly #listeners = new Map<string, Set<Listener>>();
  /** By topic: the flush that last told of it. */
  readonly #versions = new Map<string, number>();
  readonly #changed = new Set<string>();
  #flushes = 0;

  constructor(facts: RunFacts, events: RunEvent[] = []) {
    this.facts = facts;
    this.#state = createRun(planOf(facts.workflow), facts.inputs, facts.dryRun);
    this.append(events);
  }

  /** Changed in place: read it in a component that `useRunChanges` keeps current. */
  get state(): RunState {
    return this.#state;
  }

  /** Whether the log is whole, whatever point of it is shown. */
  get ended(): boolean {
    return hasEnded(this.events.at(-1)?.type ?? '');
  }

  /** Whether `seek` has left some of the log unshown. */
  get rewound(): boolean {
    return this.#state.seq < this.events.length;
  }

  node(id: string): NodeState | undefined {
    return findNode(this.#state, id);
  }

  /** What a `NODE.PORT` has delivered. */
  valueAt(ref: string): unknown {
    const { node, port } = parsePortRef(ref);
    return own(node === INPUTS_ID ? this.#state.inputs : this.node(node)?.outputs, port);
  }

  storyOf(unit: UnitRef): readonly UnitEvent[] {
    return this.#stories.get(formatUnitRef(unit)) ?? [];
  }

  /** The latest event of a node or of any of its items. */
  latestOf(id: string): UnitEvent | undefined {
    return this.#latest.get(id);
  }

  /** Drops events that it has already. Returns false at a gap, which leaves the rest of the batch to be sent again. */
  append(batch: RunEvent[]): boolean {
    const fresh = batch.filter(({ seq }) => seq > this.events.length);
    for (const event of fresh) if (event.seq === this.events.length + 1) this.events.push(event);
    this.#catchUp();
    return fresh.every(({ seq }) => seq <= this.events.length);
  }

  /** Shows the run as it stood after event `seq`; with none, as it stands now and from now on. */
  seek(seq = Infinity): void {
    this.#shownSeq = seq;
    if (seq < this.#state.seq) {
      this.#state = createRun(this.#state.plan, this.facts.inputs, this.facts.dryRun);
      this.#stories.clear();
      this.#latest.clear();
      this.#touchAll();
    }
    this.#catchUp();
  }

  /** A topic is a node's id or, by default, `WHOLE_RUN`. */
  subscribe(given: string | undefined, listener: Listener): () => void {
    const topic = given ?? WHOLE_RUN;
    const listeners = this.#listeners.get(topic) ?? new Set();
    this.#listeners.set(topic, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  version(topic: string = WHOLE_RUN): number {
    return this.#versions.get(topic) ?? 0;
  }

  #catchUp(): void {
    for (const event of this.events.slice(this.#state.seq, this.#shownSeq)) {
      apply(this.#state, event);
      if ('node' in event) this.#note(event);
      else this.#touchAll();
    }
  }

  #note(event: UnitEvent): void {
    this.#latest.set(event.node, event);
    if (event.type !== 'NODE_PROGRESS' || event.call || event.usage) {
      const unit = formatUnitRef(event);
      if (!this.#stories.get(unit)?.push(event)) this.#stories.set(unit, [event]);
    }
    if (event.type === 'NODE_COMPLETED') {
      for (const { sha256 } of Object.values(event.stored ?? {})) runOfStored.set(sha256, this.facts.id);
    }
    this.#touch(event.node);
    const state = this.node(event.node);
    // What it leads to has gained an input: a merge now stands at "2 of 3".
    if (state?.endSeq === event.seq) for (const { to } of state.node.outgoing) this.#touch(to.id);
  }

  #touchAll(): void {
    this.#touch(INPUTS_ID);
    for (const { id } of this.#state.plan.nodes) this.#touch(id);
  }

  #touch(topic: string): void {
    if (this.#changed.size === 0) requestAnimationFrame(() => this.#flush());
    this.#changed.add(topic).add(WHOLE_RUN);
  }

  #flush(): void {
    const topics = [...this.#changed];
    this.#changed.clear();
    this.#flushes++;
    for (const topic of topics) this.#versions.set(topic, this.#flushes);
    for (const topic of topics) for (const listener of this.#listeners.get(topic) ?? []) listener();
  }
}
