import {
  type Extent,
  extentOf,
  inputsOf,
  NODE_STATUSES,
  type NodeState,
  outputsOf,
  RUN_STATUSES,
  type RunState,
  type UnitState,
  type Values,
} from '@weir/core';
import { z } from 'zod';
import { errorSchema, valuesSchema } from '../api/schemas.ts';
import { type RunRecord, summarize } from './record.ts';

export const runSummarySchema = z.object({
  id: z.string(),
  status: z.enum(RUN_STATUSES),
  workflowId: z.string().nullable(),
  version: z.number().nullable(),
  workflowName: z.string(),
  dryRun: z.boolean(),
  retryOf: z.string().nullable(),
  batchId: z.string().nullable(),
  startedBy: z.string(),
  createdAt: z.number(),
  startedAt: z.number().nullable(),
  endedAt: z.number().nullable(),
  error: errorSchema.extend({ node: z.string().optional() }).nullable(),
  approvals: z.number().meta({ description: 'How many nodes wait for a person.' }),
  calls: z.number(),
  tokens: z.number(),
  costUsd: z.number().nullable().meta({ description: 'Over the calls whose price is known; null if none is.' }),
});

const unitSchema = z.object({
  status: z.enum(NODE_STATUSES),
  outputs: valuesSchema.optional(),
  error: errorSchema.optional(),
  reused: z.boolean().optional(),
});

const nodeSchema = unitSchema.extend({
  reason: z.string().optional(),
  question: z.string().optional(),
  omitted: z
    .array(z.string())
    .optional()
    .meta({ description: 'Large outputs left out of this reply. Getting the node alone gives them.' }),
});

export const runSchema = runSummarySchema.extend({ outputs: valuesSchema, nodes: z.record(z.string(), nodeSchema) });
export const nodeDetailSchema = nodeSchema.extend({ inputs: valuesSchema, items: z.array(unitSchema).optional() });

export type RunView = z.infer<typeof runSchema>;

/** A value that passes through fifty nodes would be sent fifty times, so a reply has only so much room for large ones. */
const ROOMS = [
  { forSizesOver: 65_536, left: 8_000_000 },
  { forSizesOver: 1024, left: 64_000_000 },
];

const unitView = ({ status, outputs, error, reused }: UnitState): z.infer<typeof unitSchema> => ({
  status,
  outputs,
  error,
  reused,
});

const nodeView = (state: NodeState): z.infer<typeof nodeSchema> => ({
  ...unitView(state),
  reason: state.reason,
  question: state.question,
});

export function runView(record: RunRecord, state: RunState): RunView {
  const rooms = ROOMS.map((room) => ({ ...room }));
  const known = new Map<unknown, Extent>();
  const fits = (value: unknown): boolean => {
    const size = typeof value === 'string' ? value.length : extentOf(value, known).bytes;
    const room = rooms.find(({ forSizesOver }) => size > forSizesOver);
    if (!room) return true;
    room.left -= size;
    return room.left >= 0;
  };

  const nodes: RunView['nodes'] = {};
  for (const node of state.nodes) {
    const view = nodeView(node);
    const outputs: Values = view.outputs ?? {};
    const omitted = Object.keys(outputs).filter((port) => !fits(outputs[port]));
    if (omitted.length > 0) {
      view.omitted = omitted;
      view.outputs = Object.fromEntries(Object.entries(outputs).filter(([port]) => !omitted.includes(port)));
    }
    nodes[node.node.id] = view;
  }
  // Until its first event, only the record knows whether a run is queued.
  return { ...record, ...(state.seq > 0 && summarize(state)), outputs: outputsOf(state), nodes };
}

export function nodeDetail(run: RunState, state: NodeState): z.infer<typeof nodeDetailSchema> {
  return { ...nodeView(state), inputs: inputsOf(run, state.node), items: state.items?.map(unitView) };
}
