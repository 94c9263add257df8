import {
  apply,
  type CallUsage,
  createRun,
  hasEnded,
  type NodeState,
  type RunEvent,
  type RunState,
  type UnitEvent,
  type UnitState,
} from '@weir/core';

/** `slot` is the wait for room on a connection, and `outside` the wait for a provider's task. */
export const PHASES = ['work', 'failed', 'canceled', 'backoff', 'person', 'outside', 'slot'] as const;
export type Phase = (typeof PHASES)[number];

export interface Stretch {
  phase: Phase;
  from: number;
  /** Left out while it lasts. */
  to?: number;
  /** Why it failed. */
  message?: string;
}

/** One unit of work over time. A node with `each` has a lane of its own, and one for each item. */
export interface Lane {
  node: NodeState;
  item?: number;
  unit: UnitState;
  stretches: Stretch[];
  items?: Lane[];
  calls: number;
  /** Of a node, its items included. */
  usage: CallUsage;
}

/** What a unit does from this event on; nothing if it goes on as it did. */
function phaseFrom(event: UnitEvent): Phase | undefined {
  switch (event.type) {
    case 'NODE_STARTED':
    case 'NODE_EXTERNAL_COMPLETED':
      return 'work';
    case 'NODE_PROGRESS':
      return event.call && 'work';
    case 'NODE_RETRYING':
      return 'backoff';
    case 'NODE_WAITING':
      return 'person';
    case 'NODE_EXTERNAL_SUBMITTED':
      return 'outside';
  }
}

function close({ stretches }: Lane, event: UnitEvent): void {
  const last = stretches.at(-1);
  if (!last || last.to !== undefined) return;
  last.to = event.at;
  if ('error' in event) last.message = event.error.message;
  // A wait stays a wait, however it ends.
  if (last.phase !== 'work') return;
  if ('error' in event) last.phase = 'failed';
  if (event.type === 'NODE_CANCELED') last.phase = 'canceled';
}

/** A run's whole log as lanes. It folds a state of its own, so that it stays whole while the run is replayed. */
export class Timeline {
  readonly #state: RunState;
  readonly #lanes = new Map<string, Lane>();

  constructor({ plan, inputs, dryRun }: RunState) {
    this.#state = createRun(plan, inputs, dryRun);
    for (const node of this.#state.nodes) this.#lanes.set(node.node.id, newLane(node, node));
  }

  /** In the order in which nodes depend on each other. */
  get lanes(): ReadonlyMap<string, Lane> {
    return this.#lanes;
  }

  /** Takes the log so far, and reads only what is new in it. */
  update(events: readonly RunEvent[]): this {
    for (const event of events.slice(this.#state.seq)) {
      apply(this.#state, event);
      if ('node' in event) this.#note(event);
    }
    return this;
  }

  #note(event: UnitEvent): void {
    const whole = this.#lanes.get(event.node) as Lane;
    const lane = whole.items?.[event.item ?? -1] ?? whole;
    const phase = phaseFrom(event);
    if (phase || hasEnded(lane.unit.status)) close(lane, event);
    if (event.type === 'NODE_PROGRESS') count(whole, lane, event);
    if (phase) lane.stretches.push({ phase, from: event.at });

    if (event.type === 'NODE_CANCELED') for (const item of lane.items ?? []) close(item, event);
    if (event.type === 'NODE_STARTED') {
      lane.items = lane.node.items?.map((unit, item) => ({
        ...newLane(lane.node, unit),
        item,
        stretches: [{ phase: 'work', from: event.at }],
      }));
    }
  }
}

const newLane = (node: NodeState, unit: UnitState): Lane => ({
  node,
  unit,
  stretches: [],
  calls: 0,
  usage: { tokens: 0 },
});

function count(whole: Lane, lane: Lane, { call, usage }: Extract<UnitEvent, { type: 'NODE_PROGRESS' }>): void {
  const [first] = lane.stretches;
  // Only its first call shows that a unit had been waiting to make one.
  if (call && lane.calls++ === 0 && first?.phase === 'work') first.phase = 'slot';
  whole.usage.tokens += usage?.tokens ?? 0;
  if (usage?.costUsd !== undefined) whole.usage.costUsd = (whole.usage.costUsd ?? 0) + usage.costUsd;
}
