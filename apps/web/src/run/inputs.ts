import { baseTypeOf, isFileType, misfit, own, type Values, type Workflow } from '@weir/core';
import { dequal } from 'dequal/lite';

const fileIds = (value: unknown): unknown =>
  Array.isArray(value) ? value.map(fileIds) : (value as { id?: string } | undefined)?.id;

/** Of `values`, those worth keeping for the next run: a default is not, so that a later change to it takes effect. */
export function withoutDefaults({ inputs }: Workflow, values: Values): Values {
  const differs = ([name, value]: [string, unknown]): boolean => {
    const input = own(inputs, name);
    // A file's default may be its id alone.
    const identity = input && isFileType(baseTypeOf(input.type)) ? fileIds : (same: unknown): unknown => same;
    return value !== undefined && !dequal(identity(value), identity(input?.default));
  };
  return Object.fromEntries(Object.entries(values).filter(differs));
}

/** Of `values`, those that the workflow still has an input of that type for. */
export function fitting({ inputs }: Workflow, values: Values): Values {
  return Object.fromEntries(
    Object.entries(values).filter(([name, value]) => {
      const input = own(inputs, name);
      return input && !misfit(input.type, value);
    }),
  );
}

export const defaultsOf = ({ inputs = {} }: Workflow): Values =>
  Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, input.default]));

export const missingInputs = ({ inputs = {} }: Workflow, values: Values): string[] =>
  Object.keys(inputs).filter((name) => own(values, name) === undefined && inputs[name]?.default === undefined);
