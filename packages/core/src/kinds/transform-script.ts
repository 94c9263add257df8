import * as z from 'zod';
import { nameSchema, portTypeSchema } from '../workflow.ts';
import { defineKind } from './definition.ts';

export const transformScript = defineKind({
  family: 'transform',
  label: 'Script',
  help: 'Runs JavaScript in a sandbox with no network and no files.',
  keywords: ['code', 'javascript', 'function', 'js'],
  config: z.strictObject({
    inputs: z.record(nameSchema, portTypeSchema).default({}),
    code: z.string().default(''),
    type: portTypeSchema.default('json'),
  }),
  fields: {
    inputs: { editor: 'typed-inputs', label: 'Inputs', help: 'Each is a port, and a variable in the code.' },
    code: { editor: 'script', label: 'Code', help: 'The body of a function: return the result.', required: true },
    type: { editor: 'port-type', label: 'Result type', help: 'The node fails if the code returns anything else.' },
  },
  starter: { inputs: { value: 'json' }, code: 'return value;' },
  inputs: ({ inputs }) => Object.entries(inputs).map(([name, type]) => ({ name, type })),
  outputs: ({ type }) => [{ name: 'value', type }],
});
