import { CAPABILITIES, formatPath, modelRefSchema, type Path } from '@weir/core';
import { z } from 'zod';
import { type JsonFile, readJsonFile } from './json-file.ts';
import { connectionSchema } from './providers/connection.ts';
import { SetupError } from './refusal.ts';

export const connectionNameSchema = z
  .string()
  .regex(/^[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,63}$/u, 'Name a connection with letters, digits, _, . and -, 64 at most.');

export const defaultModelsSchema = z.partialRecord(z.enum(CAPABILITIES), modelRefSchema);

const configSchema = z.strictObject({
  connections: z.record(connectionNameSchema, connectionSchema).default({}),
  /** The model for each kind of work, where a node names none. */
  defaults: defaultModelsSchema.default({}),
});

export type Config = z.infer<typeof configSchema>;
export type DefaultModels = z.infer<typeof defaultModelsSchema>;

/** The file holds keys, which may have been typed in the wrong place, so a fault is given by its position. */
function faultLines(issue: z.core.$ZodIssue, { locate }: JsonFile): string[] {
  const path = issue.path as Path;
  if (issue.code === 'unrecognized_keys') return issue.keys.map((key) => `${locate([...path, key])}: Unknown field.`);
  if (issue.code === 'invalid_key') return [`${locate(path)}: ${issue.issues[0]?.message}`];
  return [`${locate(path)}: ${path.length > 0 ? `${formatPath(path)}: ` : ''}${issue.message}`];
}

export async function readConfig(path: string | undefined): Promise<Config> {
  if (path === undefined) return configSchema.parse({});
  const file = await readJsonFile(path);
  const { data, error } = configSchema.safeParse(file.value);
  if (!error) return data;
  const lines = error.issues.flatMap((issue) => faultLines(issue, file));
  throw new SetupError(`The config file has problems:\n${lines.join('\n')}`);
}
