import {
  isFileType,
  isNestedTooDeep,
  isOverValueLimit,
  itemTypeOf,
  LIMITS,
  misfit,
  own,
  type PortType,
  type Problem,
  type Values,
  type Workflow,
} from '@weir/core';
import { z } from 'zod';
import type { Artifacts } from '../artifacts/artifacts.ts';
import type { Voices } from '../voices/voices.ts';

interface Lookups {
  artifacts: Artifacts;
  voices: Voices;
}

const reference = z.looseObject({ id: z.string() });

/** Turns each `{ id }` of a file or a kept voice into its whole value. Ids that name nothing go into `missing`. */
async function lookUp(lookups: Lookups, type: PortType, value: unknown, missing: string[]): Promise<unknown> {
  const item = itemTypeOf(type);
  if (item && Array.isArray(value)) {
    const items: unknown[] = [];
    for (const child of value) items.push(await lookUp(lookups, item, child, missing));
    return items;
  }
  const source = isFileType(type) ? lookups.artifacts : type === 'voice' && misfit(type, value) && lookups.voices;
  const id = source && reference.safeParse(value).data?.id;
  if (!source || !id) return value;
  const found = await source.find(id, { toUse: true });
  if (!found) missing.push(id);
  return found;
}

/** Checks a run's inputs against the workflow's. A default is left out of the result unless it had to be looked up. */
export async function resolveInputs(
  lookups: Lookups,
  workflow: Workflow,
  given: Values,
): Promise<{ inputs: Values; problems: Problem[] }> {
  const declared = workflow.inputs ?? {};
  const inputs: Values = {};
  const problems: Problem[] = [];
  const refuse = (port: string, fault: string, code: Problem['code'] = 'BAD_INPUT'): void => {
    problems.push({ code, message: `The input "${port}" ${fault}`, path: ['inputs', port], port });
  };

  for (const name of Object.keys(given).filter((name) => !own(declared, name))) {
    refuse(name, `does not exist. The workflow takes ${Object.keys(declared).join(', ') || 'no inputs'}.`);
  }
  for (const [name, { type, default: fallback }] of Object.entries(declared)) {
    const raw = Object.hasOwn(given, name) ? given[name] : fallback;
    if (raw === undefined) refuse(name, `(${type}) is required.`);
    else if (isNestedTooDeep(raw)) refuse(name, `is nested more than ${LIMITS.jsonDepth} levels deep.`, 'TOO_LARGE');
    else if (isOverValueLimit(raw)) refuse(name, 'is over 16 MB. Upload it as a file.', 'TOO_LARGE');
    else {
      const missing: string[] = [];
      const value = await lookUp(lookups, type, raw, missing);
      const found = misfit(type, value);
      if (missing.length > 0) refuse(name, `names "${missing[0]}", which is not stored here.`);
      else if (found) refuse(name, `must be ${type}, but it is ${found}.`);
      else if (value !== fallback || Object.hasOwn(given, name)) inputs[name] = value;
    }
  }
  return { inputs, problems };
}
