import Heap from 'tinyqueue';
import type { Plan, PlanEdge, PlanNode, Source } from '../plan.ts';
import { own, type Values } from '../values.ts';
import type {
  CallStart,
  CancelReason,
  NodeStatus,
  Retrying,
  RunError,
  RunStatus,
  SkipReason,
  StoredRef,
  UnitError,
  UnitRef,
} from './events.ts';

/** Takes the place of a large value that has not been loaded. Folding events never looks inside a value. */
export class StoredValue {
  readonly sha256: string;
  readonly bytes: number;

  constructor({ sha256, bytes }: StoredRef) {
    this.sha256 = sha256;
    this.bytes = bytes;
  }
}

export interface UnitState {
  status: NodeStatus;
  endedAt?: number;
  outputs?: Values;
  error?: UnitError;
  reused?: boolean;
  /** Failed attempts so far, by budget. */
  contentFailures: number;
  transientFailures: number;
  onFallback?: boolean;
  /** The latest retry: why, which attempt, and when. */
  retrying?: Retrying;
  /** The latest rejected reply, which outlasts transient failures after it. */
  rejection?: { reason: string; reply?: string };
  /** The current attempt's latest call. */
  call?: CallStart;
  task?: { job: string; model: string; handle: unknown; submittedAt: number };
  /** What the current attempt has streamed. */
  text?: string;
  percent?: number;
}

export interface NodeState extends UnitState {
  readonly node: PlanNode;
  startedAt?: number;
  reason?: SkipReason | CancelReason;
  /** Set while it waits for a person. */
  question?: string;
  /** Who approved or denied. */
  decidedBy?: string;
  /** The ports that a merge accepted. */
  accepted?: string[];
  items?: UnitState[];
  itemsCompleted: number;
  itemsFailed: number;
  /** How many of its incoming edges have ended each way. */
  delivered: number;
  skipped: number;
  failed: number;
  /** The `seq` of the event that ended it. */
  endSeq: number;
  /** Outgoing edges that lead neither to a completed merge nor to a superseded node. */
  neededEdges: number;
  superseded: boolean;
  /** Superseded, but on the way to a merge that keeps its losers. */
  kept: boolean;
  onAgenda: boolean;
}

export interface RunUsage {
  calls: number;
  tokens: number;
  /** Over the calls whose price is known. */
  costUsd: number;
  pricedCalls: number;
}

/** Everything that is known about a run. `apply` changes it in place, so an event costs only what it touches. */
export interface RunState {
  readonly plan: Plan;
  readonly inputs: Values;
  readonly dryRun: boolean;
  /** By rank. */
  readonly nodes: NodeState[];
  /** Nodes whose situation has changed since `decide` last looked, ancestors first. */
  readonly agenda: Heap<NodeState>;
  status: RunStatus;
  seq: number;
  startedAt?: number;
  endedAt?: number;
  error?: RunError;
  liveNodes: number;
  /** Nodes that wait for a person. */
  approvals: number;
  usage: RunUsage;
}

export const newUnit = (status: NodeStatus): UnitState => ({ status, contentFailures: 0, transientFailures: 0 });

function newNode(node: PlanNode): NodeState {
  return {
    node,
    status: 'PENDING',
    contentFailures: 0,
    transientFailures: 0,
    itemsCompleted: 0,
    itemsFailed: 0,
    delivered: 0,
    skipped: 0,
    failed: 0,
    endSeq: 0,
    neededEdges: node.outgoing.length,
    superseded: false,
    kept: false,
    onAgenda: false,
  };
}

/** A run before its first event. Inputs that are not given take their defaults. */
export function createRun(plan: Plan, given: Values, dryRun = false): RunState {
  const inputs = Object.entries(plan.workflow.inputs ?? {}).map(([name, input]) => [
    name,
    Object.hasOwn(given, name) ? given[name] : input.default,
  ]);
  return {
    plan,
    inputs: Object.fromEntries(inputs),
    dryRun,
    nodes: plan.nodes.map(newNode),
    agenda: new Heap<NodeState>([], (a, b) => a.node.rank - b.node.rank),
    status: 'ACCEPTED',
    seq: 0,
    liveNodes: plan.nodes.length,
    approvals: 0,
    usage: { calls: 0, tokens: 0, costUsd: 0, pricedCalls: 0 },
  };
}

export const stateOf = (run: RunState, node: PlanNode): NodeState => run.nodes[node.rank] as NodeState;

export function findNode(run: RunState, id: string): NodeState | undefined {
  const node = run.plan.byId.get(id);
  return node && stateOf(run, node);
}

export function findUnit(run: RunState, { node, item }: UnitRef): UnitState | undefined {
  const state = findNode(run, node);
  return item === undefined ? state : state?.items?.[item];
}

export type EdgeStatus = 'pending' | 'delivered' | 'skipped' | 'failed';

/** How the edges that leave a node's port have ended. */
export function portStatus(state: NodeState, port: string): EdgeStatus {
  if (state.status === 'COMPLETED') return own(state.outputs, port) === undefined ? 'skipped' : 'delivered';
  if (state.status === 'FAILED' || state.reason === 'UPSTREAM_FAILED') return 'failed';
  return state.status === 'SKIPPED' ? 'skipped' : 'pending';
}

/** What a source has delivered; `undefined` if it has not. */
export const valueAt = (run: RunState, { node, port }: Source): unknown =>
  own(node ? stateOf(run, node).outputs : run.inputs, port);

export const isDelivered = (run: RunState, edge: PlanEdge): boolean => valueAt(run, edge.from) !== undefined;

/** What has arrived at a node's inputs. For an item, the `each` port holds that item. */
export function inputsOf(run: RunState, node: PlanNode, item?: number): Values {
  const inputs: Values = {};
  for (const { from, toPort, gate } of node.incoming) {
    const value = gate ? undefined : valueAt(run, from);
    if (value === undefined) continue;
    inputs[toPort] = item !== undefined && toPort === node.each && Array.isArray(value) ? value[item] : value;
  }
  return inputs;
}

/** The workflow's outputs that have been delivered. */
export function outputsOf(run: RunState): Values {
  const entries = [...run.plan.outputs].map(([name, source]) => [name, valueAt(run, source)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
