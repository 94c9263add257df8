import * as z from 'zod';
import { nameSchema } from '../workflow.ts';
import { defineKind } from './definition.ts';

export const ELSE = 'else';

export const controlBranch = defineKind({
  family: 'control',
  label: 'Branch',
  help: 'Sends a value down the first case that is true, or down else. The other paths are skipped.',
  keywords: ['if', 'else', 'switch', 'condition', 'route'],
  config: z.strictObject({ cases: z.array(z.strictObject({ name: nameSchema, when: z.string() })).default([]) }),
  fields: {
    cases: {
      editor: 'cases',
      label: 'Cases',
      help: 'Each is an output, with a JavaScript expression over value. They are tried in order.',
      required: true,
    },
  },
  starter: { cases: [{ name: 'yes', when: 'Boolean(value)' }] },
  inputs: () => [{ name: 'value', type: 'any' }],
  outputs: ({ cases }, wiredType) =>
    [...cases.map(({ name }) => name), ELSE].map((name) => ({ name, type: wiredType('value') ?? 'any' })),
});
