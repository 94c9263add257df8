import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { listOf, type PortType } from '../port-type.ts';
import { nameSchema } from '../workflow.ts';
import { defineKind } from './definition.ts';

export const MERGE_POLICIES = ['ALL', 'ANY', 'N_OF_M'] as const;
export type MergePolicy = (typeof MERGE_POLICIES)[number];

/** The type that all of the wires have, else `json`. Unknown while any of theirs is. */
function commonType(wired: (PortType | 'any' | undefined)[]): PortType | 'any' {
  const types = new Set(wired.filter((type) => type !== undefined));
  const [first = 'any'] = types;
  if (types.has('any')) return 'any';
  // Along a chain of merges a list's type would grow without end, though no value can be that deep.
  return types.size > 1 || first.split('<').length > LIMITS.jsonDepth ? 'json' : first;
}

export const controlMerge = defineKind({
  family: 'control',
  label: 'Merge',
  help: 'Joins paths: waits for all of them, takes the first, or takes the first N.',
  keywords: ['join', 'race', 'vote', 'all', 'any', 'wait'],
  config: z.strictObject({
    policy: z.enum(MERGE_POLICIES).default('ALL'),
    inputs: z.array(nameSchema).default([]),
    n: z.int().min(1).optional(),
    losers: z.enum(['cancel', 'keep']).default('cancel'),
  }),
  fields: {
    policy: {
      editor: 'select',
      label: 'Policy',
      help: 'Wait for all paths that were not skipped, take the first of any, or take the first N of M.',
    },
    n: {
      editor: 'number',
      label: 'N',
      help: 'How many inputs must deliver.',
      required: true,
      applies: ({ policy }) => policy === 'N_OF_M',
    },
    inputs: { editor: 'port-names', label: 'Inputs', help: 'One port for each path.', required: true },
    losers: {
      editor: 'select',
      label: 'Losers',
      help: 'Cancel the paths that are no longer needed, or keep them running.',
      applies: ({ policy }) => policy !== 'ALL',
    },
  },
  starter: { policy: 'ALL', inputs: ['a', 'b'] },
  inputs: ({ inputs }) => inputs.map((name) => ({ name, type: 'any' })),
  outputs({ policy, inputs }, wiredType) {
    const type = commonType(inputs.map(wiredType));
    return [
      { name: 'value', type: policy === 'ANY' ? type : 'json' },
      { name: 'list', type: type === 'any' ? type : listOf(type) },
    ];
  },
  faults: ({ policy, n, inputs }, messages) =>
    policy === 'N_OF_M' && n !== undefined && n > inputs.length
      ? [{ field: 'n', message: messages.nOutOfReach(n, inputs.length) }]
      : [],
});
