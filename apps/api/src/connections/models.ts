import { type Capability, definitionOf, type Plan, type PlanNode, type Problem, parseModelRef } from '@weir/core';
import type { DefaultModels } from '../config.ts';
import { Failure } from '../failure.ts';
import { type Mode, modeOf } from '../providers/catalog.ts';
import type { Connections } from './connections.ts';
import type { OpenConnection } from './open-connection.ts';

/** A model that is known to be reachable for one kind of work. */
export interface Target {
  /** `connection/model-id` */
  ref: string;
  connection: OpenConnection;
  model: string;
  capability: Capability;
  mode: Mode;
}

/** Jobs are indexed by their model, and PostgreSQL can index neither a long text nor a NUL. */
const STORABLE_REF = /^[^\0]{1,500}$/;

const unavailable = (message: string): Failure => new Failure('MODEL_UNAVAILABLE', message);

export async function findTarget(
  connections: Connections,
  ref: string | undefined,
  capability: Capability,
): Promise<Target> {
  if (ref === undefined) {
    throw unavailable(
      `No model is chosen, and there is no default for ${capability}. Choose one, or set a default under Connections.`,
    );
  }
  if (!STORABLE_REF.test(ref)) throw unavailable('A model has 500 characters at most, and no NUL. Choose another.');
  const { connection: name, model } = parseModelRef(ref);
  const connection = await connections.find(name);
  if (!connection)
    throw unavailable(`There is no connection "${name}". Add it under Connections, or choose another model.`);
  if (connection.fault) throw unavailable(`The connection "${name}" has no key. ${connection.fault}`);
  const mode = modeOf(connection.config, capability);
  if (!mode) {
    throw unavailable(
      `The connection "${name}" (${connection.config.type}) cannot do ${capability}. Choose another model.`,
    );
  }
  return { ref, connection, model, capability, mode };
}

export const modelsOf = ({ config }: { config: object }): { model?: string; fallbackModel?: string } => config;

/** The default models that a plan's nodes rely on, and each model that they could not call. */
export async function checkModels(
  plan: Plan,
  connections: Connections,
): Promise<{ models: DefaultModels; problems: Problem[] }> {
  const models: DefaultModels = {};
  const problems: Problem[] = [];
  let defaults: DefaultModels | undefined;
  for (const node of plan.nodes) {
    const { capability } = definitionOf(node.kind);
    if (!capability) continue;
    const { model, fallbackModel } = modelsOf(node);
    if (model === undefined) {
      defaults ??= await connections.defaults();
      models[capability] = defaults[capability];
    }
    const refs = { model: model ?? models[capability], ...(fallbackModel && { fallbackModel }) };
    for (const [field, ref] of Object.entries(refs)) {
      const reason = await whyUnavailable(connections, node, ref, capability);
      if (!reason) continue;
      const path = ['nodes', plan.workflow.nodes.findIndex(({ id }) => id === node.id), 'config', field];
      problems.push({ code: 'MODEL_UNAVAILABLE', message: `${node.id}: ${reason}`, path, node: node.id, field });
    }
  }
  return { models, problems };
}

async function whyUnavailable(
  connections: Connections,
  node: PlanNode,
  ref: string | undefined,
  capability: Capability,
): Promise<string | undefined> {
  try {
    const { mode, connection } = await findTarget(connections, ref, capability);
    if (node.execution !== 'external-async' || mode === 'task') return undefined;
    return `The connection "${connection.name}" has no job API for ${capability}. Set execution to inline.`;
  } catch (error) {
    if (error instanceof Failure) return error.message;
    throw error;
  }
}
