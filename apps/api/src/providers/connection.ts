import { z } from 'zod';
import { unknownPlaceholders } from './command/placeholders.ts';

export const HTTP_CONNECTION_TYPES = [
  'openai-compatible',
  'openai',
  'anthropic',
  'google',
  'dashscope',
  'elevenlabs',
  'replicate',
  'fal',
] as const;

const limits = {
  maxConcurrent: z.int().min(1).max(10_000).default(16),
  requestsPerMinute: z.int().min(1).max(1_000_000).optional(),
};

const baseUrl = z
  .string()
  .trim()
  .pipe(
    z.url({
      protocol: /^https?$/,
      abort: true,
      error: 'The base URL must start with http:// or https://, as in http://127.0.0.1:11434/v1.',
    }),
  )
  .refine((url) => {
    const { username, password, search, hash } = new URL(url);
    return !(username || password || search || hash);
  }, 'The base URL cannot hold a password, a query or a fragment. Put the key in apiKey.');

const apiKey = z
  .string()
  .trim()
  .regex(/^[ -~]*$/, 'The key holds a line break or a character that no key has. Copy it again.');

/** The connections that the UI may make: none of them runs a program. */
export const httpConnectionSchema = z
  .strictObject({
    type: z.enum(HTTP_CONNECTION_TYPES),
    baseUrl: baseUrl.optional(),
    apiKey: apiKey.optional(),
    ...limits,
  })
  .refine((connection) => connection.type !== 'openai-compatible' || connection.baseUrl !== undefined, {
    path: ['baseUrl'],
    error: 'An openai-compatible connection needs a base URL, such as http://127.0.0.1:11434/v1.',
  });

export const commandConnectionSchema = z
  .strictObject({
    type: z.literal('command'),
    capability: z.enum(['text', 'speech', 'transcript']),
    /** The program and its arguments. No shell reads them. */
    command: z
      .array(z.string(), 'Give the command as an array, one argument an item, such as ["flite", "-o", "{output}"].')
      .min(1, 'Name the program to run.'),
    /** Added to the few variables that the program inherits. */
    env: z.record(z.string(), z.string()).optional(),
    /** By default an empty folder, removed after the call. */
    cwd: z.string().optional(),
    /** The values that `{model}` may take. */
    models: z.array(z.string().min(1)).min(1).optional(),
    /** Longer speech is split. */
    maxCharacters: z.int().min(20).optional(),
    ...limits,
  })
  .superRefine(({ command, capability }, context) => {
    for (const message of unknownPlaceholders(command, capability)) {
      context.addIssue({ code: 'custom', path: ['command'], message });
    }
  });

/** The connections that the config file may hold. */
export const connectionSchema = z.discriminatedUnion('type', [httpConnectionSchema, commandConnectionSchema]);

export type HttpConnection = z.infer<typeof httpConnectionSchema>;
export type CommandConnection = z.infer<typeof commandConnectionSchema>;
export type Connection = z.infer<typeof connectionSchema>;
export type HttpConnectionType = HttpConnection['type'];

const SECRET_NAME = /key|token|secret|password|credential/i;

/** The strings of a connection that must show nowhere. */
export function secretsOf(connection: Connection): string[] {
  if (connection.type !== 'command') return connection.apiKey ? [connection.apiKey] : [];
  return Object.entries(connection.env ?? {}).flatMap(([name, value]) => (SECRET_NAME.test(name) ? [value] : []));
}
