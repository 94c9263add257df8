import type * as z from 'zod';
import type { Messages } from '../messages/en.ts';

export type ProblemCode =
  | 'BAD_FORMAT'
  | 'UNKNOWN_KIND'
  | 'BAD_CONFIG'
  | 'DUPLICATE_ID'
  | 'UNKNOWN_NODE'
  | 'UNKNOWN_PORT'
  | 'TYPE_MISMATCH'
  | 'INPUT_UNWIRED'
  | 'INPUT_WIRED_TWICE'
  | 'CYCLE'
  | 'TOO_LARGE'
  | 'BAD_INPUT'
  | 'MODEL_UNAVAILABLE';

export type Path = (string | number)[];

export interface Problem {
  code: ProblemCode;
  message: string;
  /** Where it is in the file, such as `['nodes', 2, 'config', 'prompt']`. */
  path: Path;
  node?: string;
  port?: string;
  /** The setting, or the node's own field (`each`), that is at fault. */
  field?: string;
  edge?: { from: string; to: string };
}

/** A problem before it is placed in the file. */
export interface Fault {
  path: Path;
  message: string;
}

export const formatPath = (path: Path): string =>
  path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index ? `.${key}` : key)).join('');

function wordIssue(issue: z.core.$ZodIssue, messages: Messages): string {
  if (issue.code === 'invalid_key' && issue.issues[0]) return wordIssue(issue.issues[0], messages);
  const rule = issue.code === 'custom' && (issue.params?.rule as keyof Messages['rules'] | undefined);
  return rule ? messages.rules[rule] : issue.message;
}

/** Parses with zod, and words whatever it finds in the user's language. */
export function parseWithFaults<T>(
  schema: z.ZodType<T>,
  value: unknown,
  messages: Messages,
): { data: T | undefined; faults: Fault[] } {
  const { data, error } = schema.safeParse(value, messages.zodError && { error: messages.zodError });
  const faults = (error?.issues ?? []).flatMap((issue): Fault[] => {
    const path = issue.path as Path;
    return issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => ({ path: [...path, key], message: messages.unknownField(key) }))
      : [{ path, message: wordIssue(issue, messages) }];
  });
  return { data, faults };
}

export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
