import type { Capability } from '@weir/core';
import { findTarget, modelsOf, type Target } from '../../connections/models.ts';
import { Failure } from '../../failure.ts';
import type { Provider } from '../../providers/capabilities.ts';
import type { Attempt } from '../attempt.ts';

/** The model that this attempt asks: its task's, the fallback, the node's own, or the default that the run recorded. */
export function targetOf({ services, run, node, unit }: Attempt, capability: Capability): Promise<Target> {
  const { model, fallbackModel } = modelsOf(node);
  const ref = unit.task?.model ?? (unit.onFallback ? fallbackModel : (model ?? run.setup.models[capability]));
  return findTarget(services.connections, ref, capability);
}

/** The part of the target's provider that `findTarget` has found it to have. */
export async function partOf<Name extends Exclude<keyof Provider, 'listModels'>>(
  { connection, capability }: Target,
  name: Name,
): Promise<NonNullable<Provider[Name]>> {
  const part = (await connection.provider())[name];
  if (!part) throw new Failure('MODEL_UNAVAILABLE', `The connection "${connection.name}" cannot do ${capability}.`);
  return part;
}
