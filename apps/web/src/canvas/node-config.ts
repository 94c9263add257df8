import { activeFields, definitionOf, isKind, type WorkflowNode } from '@weir/core';

type Config = Record<string, unknown>;

const parsed = new WeakMap<WorkflowNode, Config>();

/** A node's settings with their defaults. A draft may hold anything, so a setting that does not parse is left out. */
export function configOf(node: WorkflowNode): Config {
  if (!isKind(node.kind)) return {};
  let config = parsed.get(node);
  if (!config) {
    const schema = definitionOf(node.kind).config;
    const isSound = ([name, value]: [string, unknown]): boolean => schema.safeParse({ [name]: value }).success;
    const given = node.config ?? {};
    config = schema.safeParse(given).data ?? schema.parse(Object.fromEntries(Object.entries(given).filter(isSound)));
    parsed.set(node, config);
  }
  return config;
}

/** The names of the settings whose variables become ports, the main one first. */
export function templateFields(node: WorkflowNode): string[] {
  if (!isKind(node.kind)) return [];
  return activeFields(definitionOf(node.kind), configOf(node))
    .filter(([, { editor }]) => editor === 'template')
    .map(([name]) => name);
}
