import { z } from 'zod';
import { SetupError } from './refusal.ts';

const count = z.coerce.number().int().min(1);

const environmentSchema = z.object({
  WEIR_API_KEY: z.string().min(16, 'Use at least 16 characters.').optional(),
  WEIR_ENCRYPTION_KEY: z.string().trim().min(32, 'Use at least 32 random characters.').optional(),
  WEIR_DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'It must start with postgres://.')
    .optional(),
  WEIR_PUBLIC_URL: z
    .url({ protocol: /^https?$/ })
    .transform((url) => new URL(url))
    .optional(),
  WEIR_CALLBACK_PRIVATE_HOSTS: z
    .string()
    .regex(/^[^/*]*$/, 'List hosts, such as localhost:8080,hooks.internal, with no scheme, range or wildcard.')
    .transform((hosts) => hosts.toLowerCase().split(/[\s,]+/))
    .default([]),
  WEIR_S3_URL: z.url({ protocol: /^https?$/ }).optional(),
  WEIR_S3_REGION: z.string().default('us-east-1'),
  WEIR_S3_ACCESS_KEY_ID: z.string().optional(),
  WEIR_S3_SECRET_ACCESS_KEY: z.string().optional(),
  WEIR_DRAIN_SECONDS: z.coerce.number().min(0).default(15),
  WEIR_MAX_WORKING_RUNS: count.default(1000),
  WEIR_MAX_QUEUED_RUNS: count.default(50_000),
});

export type Environment = z.infer<typeof environmentSchema>;

export function readEnvironment(): Environment {
  const set = Object.entries(process.env).filter(([, value]) => value !== '');
  const { data, error } = environmentSchema.safeParse(Object.fromEntries(set));
  if (error) throw new SetupError(error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('\n'));
  return data;
}
