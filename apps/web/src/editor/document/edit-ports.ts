import {
  analyze,
  type ConfigOf,
  isName,
  type PortType,
  parsePortRef,
  type Workflow,
  type WorkflowNode,
} from '@weir/core';
import { configOf, templateFields } from '../../canvas/node-config.ts';
import { findNode, patchConfig, updateNode } from './edit-nodes.ts';
import { mapSources, mapTargets, movePort } from './edit-refs.ts';
import { freshName, withKeyRenamed, withoutKey } from './records.ts';

/** A merge lists its inputs' names; a script maps them to types. */
type DeclaredInputs = string[] | Record<string, PortType>;

const declaredInputs = (node: WorkflowNode | undefined): DeclaredInputs | undefined =>
  node && (configOf(node).inputs as DeclaredInputs | undefined);

const casesOf = (node: WorkflowNode | undefined): ConfigOf<'CONTROL_BRANCH'>['cases'] =>
  (node && (configOf(node) as ConfigOf<'CONTROL_BRANCH'>).cases) ?? [];

const inputNames = (workflow: Workflow, node: WorkflowNode): string[] =>
  analyze({ ...workflow, nodes: [node], edges: workflow.edges?.filter(({ to }) => parsePortRef(to).node === node.id) })
    .ports.get(node.id)
    ?.inputs.map(({ name }) => name) ?? [];

/** Takes along all that names an input: its wires, and `each`. With no new name, drops them. */
function followInput(workflow: Workflow, id: string, port: string, newPort?: string): Workflow {
  const moved = mapTargets(workflow, movePort(id, port, newPort));
  return findNode(moved, id)?.each === port ? updateNode(moved, id, { each: newPort }) : moved;
}

/** Renames an input that a merge or a script declares, and keeps its wire. */
export function renamePort(workflow: Workflow, id: string, port: string, newPort: string): Workflow {
  const declared = declaredInputs(findNode(workflow, id));
  if (!declared) return workflow;
  const inputs = Array.isArray(declared)
    ? declared.map((name) => (name === port ? newPort : name))
    : withKeyRenamed(declared, port, newPort);
  return followInput(patchConfig(workflow, id, { inputs }), id, port, newPort);
}

/** Removes an input that a merge or a script declares, with its wire. */
export function removePort(workflow: Workflow, id: string, port: string): Workflow {
  const declared = declaredInputs(findNode(workflow, id));
  if (!declared) return workflow;
  const inputs = Array.isArray(declared) ? declared.filter((name) => name !== port) : withoutKey(declared, port);
  return followInput(patchConfig(workflow, id, { inputs }), id, port);
}

/**
 * Gives a node one more input: a merge its next letter, a script a variable of that type, and a prompt or template a
 * `{{ variable }}` at its end. Other nodes have fixed ports, and give nothing back.
 */
export function addPort(
  workflow: Workflow,
  id: string,
  wanted: string,
  type: PortType = 'json',
): { workflow: Workflow; port: string } | undefined {
  const node = findNode(workflow, id);
  if (!node) return undefined;
  const taken = inputNames(workflow, node);
  const declared = declaredInputs(node);
  if (Array.isArray(declared)) {
    const port =
      [...'abcdefghijklmnopqrstuvwxyz'].find((letter) => !taken.includes(letter)) ?? freshName('input', taken);
    return { workflow: patchConfig(workflow, id, { inputs: [...declared, port] }), port };
  }
  const port = freshName(wanted, taken);
  if (declared) return { workflow: patchConfig(workflow, id, { inputs: { ...declared, [port]: type } }), port };
  const [field] = templateFields(node);
  if (!field) return undefined;
  const text = String(configOf(node)[field] ?? '');
  return {
    workflow: patchConfig(workflow, id, { [field]: `${text}${/\S$/.test(text) ? ' ' : ''}{{ ${port} }}` }),
    port,
  };
}

/** Renames a branch's case, and keeps the wires that leave it. */
export function renameCase(workflow: Workflow, id: string, name: string, newName: string): Workflow {
  const cases = casesOf(findNode(workflow, id)).map((old) => (old.name === name ? { ...old, name: newName } : old));
  return mapSources(patchConfig(workflow, id, { cases }), movePort(id, name, newName));
}

export function removeCase(workflow: Workflow, id: string, name: string): Workflow {
  const cases = casesOf(findNode(workflow, id)).filter((old) => old.name !== name);
  return mapSources(patchConfig(workflow, id, { cases }), movePort(id, name));
}

/** The word after each `{{`. Unlike the parser, this also reads a template that is half typed. */
const printedNames = (node: WorkflowNode): string[] =>
  templateFields(node).flatMap((field) =>
    [...String(configOf(node)[field] ?? '').matchAll(/\{\{-?\s*([^\s.|[}]+)/g)]
      .map(([, name = '']) => name)
      .filter(isName),
  );

/**
 * Sets some of a node's settings; `undefined` clears one. Retyping a template's variable is renaming its port: where
 * one wire has lost its port and one new port has appeared, the wire moves over.
 */
export function setConfig(workflow: Workflow, id: string, patch: Record<string, unknown>): Workflow {
  const changed = patchConfig(workflow, id, patch);
  const [before, after] = [findNode(workflow, id), findNode(changed, id)];
  if (!before || !after) return changed;
  const known = new Set(printedNames(before));
  const [appeared, ...alsoAppeared] = new Set(printedNames(after).filter((name) => !known.has(name)));
  if (!appeared || alsoAppeared.length > 0) return changed;

  const ports = inputNames(changed, after);
  const wired = (changed.edges ?? [])
    .map(({ to }) => parsePortRef(to))
    .flatMap(({ node, port }) => (node === id ? port : []));
  const [lost, ...alsoLost] = wired.filter((port) => !ports.includes(port));
  const isRename = lost && alsoLost.length === 0 && ports.includes(appeared) && !wired.includes(appeared);
  return isRename ? followInput(changed, id, lost, appeared) : changed;
}
