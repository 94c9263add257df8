import * as z from 'zod';
import { defineKind } from './definition.ts';

export const transformTemplate = defineKind({
  family: 'transform',
  label: 'Template',
  help: 'Fills values into text, with Liquid.',
  keywords: ['text', 'format', 'liquid', 'string', 'join'],
  config: z.strictObject({ template: z.string().optional() }),
  fields: {
    template: {
      editor: 'template',
      label: 'Template',
      help: 'Each {{ name }} becomes an input port. Objects and lists print as JSON.',
    },
  },
  outputs: () => [{ name: 'text', type: 'text' }],
  faults: ({ template }, messages) =>
    template === undefined ? [{ field: 'template', message: messages.required() }] : [],
});
