import * as z from 'zod';
import { defineKind } from './definition.ts';

export const controlNoop = defineKind({
  family: 'control',
  label: 'Pass or approve',
  help: 'Passes a value on unchanged. With a question, it first waits for a person to say yes.',
  keywords: ['noop', 'approval', 'human', 'review', 'gate', 'wait'],
  config: z.strictObject({ approval: z.string().optional() }),
  fields: {
    approval: {
      editor: 'line',
      label: 'Approval question',
      help: 'A yes passes the value on; a no skips what follows. A dry run says yes.',
    },
  },
  inputs: () => [{ name: 'value', type: 'any', optional: true }],
  outputs: (_, wiredType) => [{ name: 'value', type: wiredType('value') ?? 'json' }],
});
