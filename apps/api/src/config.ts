import { readFile } from 'node:fs/promises';
import { CAPABILITIES, causeOf, modelRefSchema } from '@weir/core';
import { z } from 'zod';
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

export async function readConfig(file: string | undefined): Promise<Config> {
  if (file === undefined) return configSchema.parse({});
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(await readFile(file)));
  } catch (error) {
    // The parser's message quotes the text around the fault, which may be a key.
    const cause = error instanceof SyntaxError ? 'it is not valid JSON' : causeOf(error);
    throw new SetupError(`The config file ${file} cannot be read: ${cause}.`);
  }
  const { data, error } = configSchema.safeParse(json);
  if (error) throw new SetupError(`The config file ${file} has problems:\n${z.prettifyError(error)}`);
  return data;
}
