import { dequal } from 'dequal/lite';
import type { PlanNode } from '../plan.ts';
import { own, type Values } from '../values.ts';
import type { UnitRef } from './events.ts';
import { findNode, inputsOf, type NodeState, type RunState, valueAt } from './state.ts';

/** Reads `write` or `write[3]`. */
export function parseUnitRef(text: string): UnitRef {
  const [, node = text, item] = /^(.+)\[(\d+)\]$/.exec(text) ?? [];
  return item === undefined ? { node } : { node, item: Number(item) };
}

export const formatUnitRef = ({ node, item }: UnitRef): string => (item === undefined ? node : `${node}[${item}]`);

/** `dequal` ignores the order of keys, but takes a key named `constructor` for the object's class. */
const isSame = (a: unknown, b: unknown): boolean => dequal(a, b) || JSON.stringify(a) === JSON.stringify(b);

const wiring = (run: RunState, node: PlanNode): unknown =>
  node.incoming
    .map(({ from, toPort }) => [`${toPort} ${from.node?.id} ${from.port}`, from.node ? null : valueAt(run, from)])
    .sort(([a], [b]) => (String(a) < String(b) ? -1 : 1));

/** What a retry may take over from the run before it. */
export class Reuse {
  readonly #run: RunState;
  readonly #earlier: RunState;
  readonly #redo: Set<string>;
  /** By rank: whether the node, or anything upstream of it, was edited or named to run again. */
  readonly #disturbed: boolean[] = [];

  constructor(run: RunState, earlier: RunState, from: string[]) {
    this.#run = run;
    this.#earlier = earlier;
    this.#redo = new Set(from);
    const named = new Set(from.map((unit) => parseUnitRef(unit).node));
    for (const node of run.plan.nodes) {
      const twin = this.#twin(node);
      this.#disturbed.push(
        !twin ||
          named.has(node.id) ||
          node.incoming.some(({ from }) => from.node && this.#disturbed[from.node.rank]) ||
          !isSame(wiring(run, node), wiring(earlier, twin.node)),
      );
    }
  }

  /** The ports that a merge accepted before, where it is bound to them. */
  winners(node: PlanNode): string[] | undefined {
    return this.#disturbed[node.rank] ? undefined : this.#twin(node)?.accepted;
  }

  /** The node's earlier outputs, if it completed with the same settings and inputs. */
  outputs(node: PlanNode): Values | undefined {
    const twin = this.#twin(node);
    if (twin?.status !== 'COMPLETED') return undefined;
    return isSame(inputsOf(this.#run, node), inputsOf(this.#earlier, twin.node)) ? twin.outputs : undefined;
  }

  /** The same for each item. Items are matched by value, so a list that gained or lost some keeps the rest. */
  itemOutputs(node: PlanNode, each: string): (Values | undefined)[] {
    const twin = this.#twin(node);
    if (!twin?.items) return [];
    const [now, before] = [inputsOf(this.#run, node), inputsOf(this.#earlier, twin.node)];
    if (!isSame({ ...now, [each]: null }, { ...before, [each]: null })) return [];

    // Last first, so that popping gives equal items their earlier results in order.
    const places = new Map<string, number[]>();
    for (const [item, value] of [...(own(before, each) as unknown[]).entries()].reverse()) {
      const key = JSON.stringify(value);
      if (!places.get(key)?.push(item)) places.set(key, [item]);
    }
    return (own(now, each) as unknown[]).map((value) => {
      const item = places.get(JSON.stringify(value))?.pop();
      if (item === undefined || this.#redo.has(formatUnitRef({ node: node.id, item }))) return undefined;
      return twin.items?.[item]?.outputs;
    });
  }

  /** The same node in the earlier run, unless it was edited or named to run again. */
  #twin(node: PlanNode): NodeState | undefined {
    const twin = findNode(this.#earlier, node.id);
    if (!twin || this.#redo.has(node.id)) return undefined;
    const { kind, each, config } = twin.node;
    return kind === node.kind && each === node.each && isSame(config, node.config) ? twin : undefined;
  }
}
