import * as z from 'zod';
import { portTypeSchema } from '../workflow.ts';
import { defineKind } from './definition.ts';

const INPUT_TYPES = { document: 'file', path: 'json', regex: 'text' } as const;

export const transformExtract = defineKind({
  family: 'transform',
  label: 'Extract',
  help: 'Takes the text out of a document (PDF, DOCX, HTML or plain text), a part out of JSON, or a match out of text.',
  keywords: ['pdf', 'docx', 'document', 'jsonpath', 'regex', 'parse', 'read'],
  config: z.strictObject({
    mode: z.enum(['document', 'path', 'regex']).default('document'),
    path: z.string().optional(),
    type: portTypeSchema.default('json'),
    pattern: z.string().optional(),
  }),
  fields: {
    mode: { editor: 'select', label: 'Mode', help: 'What to extract from.' },
    path: {
      editor: 'jsonpath',
      label: 'Path',
      help: 'A JSONPath such as $.items[0].name. One that can match many gives a list.',
      required: true,
      applies: ({ mode }) => mode === 'path',
    },
    type: {
      editor: 'port-type',
      label: 'Result type',
      help: 'The node fails if the path finds anything else.',
      applies: ({ mode }) => mode === 'path',
    },
    pattern: {
      editor: 'regex',
      label: 'Pattern',
      help: 'A regular expression. The result is its first group, or else the whole match.',
      required: true,
      applies: ({ mode }) => mode === 'regex',
    },
  },
  starter: { mode: 'document' },
  inputs: ({ mode }) => [{ name: 'input', type: INPUT_TYPES[mode] }],
  outputs: ({ mode, type }) => [{ name: 'value', type: mode === 'path' ? type : 'text' }],
});
