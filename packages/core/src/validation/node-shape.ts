import type { Field, InputPort, KindDefinition } from '../kinds/definition.ts';
import { definitionOf, type Kind } from '../kinds/index.ts';
import type { Messages } from '../messages/en.ts';
import { listOf } from '../port-type.ts';
import { literalUsedAsVariable, templateVariables } from '../template.ts';
import { AFTER, isName, type WorkflowNode } from '../workflow.ts';
import { causeOf, type Fault, parseWithFaults } from './problem.ts';

type Config = Record<string, unknown>;

/** All that follows from a node alone, whatever it is wired to. */
export interface NodeShape {
  kind: Kind;
  /** With defaults, which also stand in for settings that do not parse. */
  config: Config;
  inputs: InputPort[];
  /** Set where a fault may hide ports: wires to ports that are not known then get the benefit of the doubt. */
  incomplete: boolean;
  /** Paths start at the node. */
  faults: Fault[];
}

export const activeFields = (definition: KindDefinition, config: Config): [string, Field<Config>][] =>
  Object.entries(definition.fields).filter(([, field]) => field.applies?.(config) ?? true);

const isEmpty = (value: unknown): boolean =>
  value === undefined || (typeof value === 'string' && !value.trim()) || (Array.isArray(value) && !value.length);

function parseConfig(definition: KindDefinition, given: Config, messages: Messages): [Config, Fault[]] {
  const { data, faults } = parseWithFaults(definition.config, given, messages);
  if (data) return [data, []];
  const broken = new Set(faults.map(({ path }) => path[0]));
  const sound = Object.fromEntries(Object.entries(given).filter(([name]) => !broken.has(name)));
  return [definition.config.parse(sound), faults.map(({ path, message }) => ({ path: ['config', ...path], message }))];
}

export function shapeOf(node: WorkflowNode, kind: Kind, messages: Messages): NodeShape {
  const definition = definitionOf(kind);
  const [config, faults] = parseConfig(definition, node.config ?? {}, messages);
  const unparsed = new Set(faults.map(({ path }) => path[1]));
  let incomplete = [...unparsed].some((name) => Object.hasOwn(definition.fields, name ?? ''));
  const fault = (field: string, message: string): void => {
    if (!unparsed.has(field)) faults.push({ path: ['config', field], message });
  };

  const declared = definition.inputs?.(config) ?? [];
  const gate: InputPort[] = kind === 'CONTROL_MERGE' ? [] : [{ name: AFTER, type: 'any', optional: true }];
  const fixed = new Set([...declared, ...gate].map(({ name }) => name));
  const variables = new Set<string>();

  for (const [name, field] of activeFields(definition, config)) {
    const value = config[name];
    if (field.required && isEmpty(value)) fault(name, messages.required());
    if (field.editor !== 'template' || typeof value !== 'string') continue;
    try {
      const literal = literalUsedAsVariable(value);
      if (literal) fault(name, messages.reservedName(literal));
      for (const variable of templateVariables(value)) {
        if (fixed.has(variable)) fault(name, messages.reservedName(variable));
        else if (!isName(variable)) fault(name, messages.badVariable(variable));
        else variables.add(variable);
      }
    } catch (error) {
      incomplete = true;
      fault(name, messages.badTemplate(causeOf(error)));
    }
  }

  for (const { field, message } of definition.faults?.(config, messages) ?? []) fault(field, message);
  for (const name of repeatedNames([...declared, ...gate])) fault('inputs', messages.reservedName(name));
  for (const name of repeatedNames(definition.outputs(config, () => undefined))) {
    fault('cases', messages.reservedName(name));
  }

  const data = [...[...variables].map((name): InputPort => ({ name, type: 'json' })), ...declared];
  faults.push(...optionFaults(node, definition, incomplete ? undefined : data, messages));
  const inputs = [...data.map((port) => (port.name === node.each ? asList(port) : port)), ...gate];
  return { kind, config, inputs, incomplete, faults };
}

function repeatedNames(ports: { name: string }[]): Set<string> {
  const seen = new Set<string>();
  const repeated = new Set<string>();
  for (const { name } of ports) (seen.has(name) ? repeated : seen).add(name);
  return repeated;
}

function asList({ name, type, orType }: InputPort): InputPort {
  return { name, type: type === 'any' ? type : listOf(type), ...(orType && { orType: listOf(orType) }) };
}

function optionFaults(
  { each, execution }: WorkflowNode,
  { family }: KindDefinition,
  inputs: InputPort[] | undefined,
  messages: Messages,
): Fault[] {
  const faults: Fault[] = [];
  const names = inputs?.map(({ name }) => name);
  if (each !== undefined && family === 'control') {
    faults.push({ path: ['each'], message: messages.eachNotAllowed() });
  } else if (each !== undefined && names && !names.includes(each)) {
    faults.push({ path: ['each'], message: messages.eachUnknownPort(each, names) });
  }
  if (execution === 'external-async' && family !== 'ai') {
    faults.push({ path: ['execution'], message: messages.externalNotAllowed() });
  }
  return faults;
}
