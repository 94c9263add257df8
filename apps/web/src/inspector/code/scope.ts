import {
  AFTER,
  INPUTS_ID,
  isRecord,
  itemTypeOf,
  type NodePorts,
  own,
  parsePortRef,
  portRef,
  StoredValue,
  type Workflow,
} from '@weir/core';
import { fieldsOf, itemsOf, type Schema, schemaOfExamples } from '../schema/schema.ts';

/** Passing a value on through more nodes than this is a cycle, or too far to matter. */
const MOST_HOPS = 8;
const ITEMS_SAMPLED = 5;
const JSON_TYPES: Record<string, string> = { text: 'string', number: 'number', boolean: 'boolean' };

export interface Known {
  workflow: Workflow;
  ports: Map<string, NodePorts>;
  /** What a `NODE.PORT` gave in the last run. */
  lastValue(ref: string): unknown;
}

export const objectOf = (properties: Record<string, Schema>): Schema => ({ type: 'object', properties });

function shapeOfType(type: string | undefined = 'any'): Schema {
  const item = itemTypeOf(type);
  return item ? { type: 'array', items: shapeOfType(item) } : { type: JSON_TYPES[type], title: type };
}

/** The start of each list tells a value's shape well enough, however large the value is. */
function shapeOfValue(value: unknown): Schema | undefined {
  if (typeof value !== 'object' || value === null || value instanceof StoredValue) return undefined;
  const sample = JSON.stringify(value, (_, part) => (Array.isArray(part) ? part.slice(0, ITEMS_SAMPLED) : part));
  return schemaOfExamples([JSON.parse(sample)]);
}

function shapeOfSource(known: Known, ref: string, hops: number): Schema {
  const { node: id, port } = parsePortRef(ref);
  if (id === INPUTS_ID) {
    const input = own(known.workflow.inputs, port);
    return shapeOfValue(known.lastValue(ref) ?? input?.default) ?? shapeOfType(input?.type);
  }
  const node = known.workflow.nodes.find((one) => one.id === id);
  const schema = node?.config?.schema;
  if (port === 'json' && isRecord(schema)) return node?.each ? { type: 'array', items: schema } : schema;
  if (node?.kind.startsWith('CONTROL_') && hops < MOST_HOPS) {
    const inputs = inputShapes(known, id, hops + 1);
    const [first = {}] = Object.values(inputs);
    if (node.kind !== 'CONTROL_MERGE') return first;
    if (port === 'list') return { type: 'array', items: first };
    return node.config?.policy === 'ANY' ? first : objectOf(inputs);
  }
  const type = known.ports.get(id)?.outputs.find(({ name }) => name === port)?.type;
  return shapeOfValue(known.lastValue(ref)) ?? shapeOfType(type);
}

/** By input, the `NODE.PORT` that is wired to it. */
export function sourcesOf({ edges = [] }: Workflow, id: string): Map<string, string> {
  const wired = edges.filter(({ to }) => to.startsWith(portRef(id, '')) && to !== portRef(id, AFTER));
  return new Map(wired.map(({ from, to }) => [parsePortRef(to).port, from]));
}

/** What a node's code sees: its inputs, shaped by upstream schemas, else by the last run, else by their types. */
export function inputShapes(known: Known, id: string, hops = 0): Record<string, Schema> {
  const each = known.workflow.nodes.find((node) => node.id === id)?.each;
  const ports = known.ports.get(id)?.inputs.filter(({ name }) => name !== AFTER) ?? [];
  const shapes = new Map(ports.map(({ name, type }) => [name, shapeOfType(type)]));
  for (const [name, from] of sourcesOf(known.workflow, id)) shapes.set(name, shapeOfSource(known, from, hops));
  return Object.fromEntries([...shapes].map(([name, shape]) => [name, name === each ? itemsOf(shape) : shape]));
}

/** The shape at a path such as `a.b[0].c`. Liquid's `first` and `last` are items too. */
export function shapeAt(scope: Schema, path: string): Schema {
  return (path.match(/\[[^\]]*\]|[^.?[]+/g) ?? []).reduce((shape, step) => {
    const isItem = shape.type === 'array' && /^(\[|first$|last$)/.test(step);
    return isItem ? itemsOf(shape) : (new Map(fieldsOf(shape)).get(step) ?? {});
  }, scope);
}
