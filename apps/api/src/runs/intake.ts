import { type Budget, own, readWorkflow, upTo, type Values } from '@weir/core';
import { v7 as uuid } from 'uuid';
import { checkModels } from '../connections/models.ts';
import { invalid, notFound, Refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import { searchable } from '../store/schema/columns.ts';
import type { Definition } from '../workflows/definitions.ts';
import { resolveInputs } from './inputs.ts';
import type { Run, RunRecord } from './record.ts';

export interface WorkflowChoice {
  /** Alone, a workflow that is not saved. With `workflowId`, that workflow's draft. */
  workflow?: unknown;
  workflowId?: string;
  version?: number;
}

export type Chosen = { definition: Definition } & Pick<RunRecord, 'workflowId' | 'version'>;

export async function chooseWorkflow(services: Services, choice: WorkflowChoice): Promise<Chosen> {
  const { workflow, workflowId, version } = choice;
  if (workflow !== undefined && version === undefined) {
    return { definition: services.definitions.compile(workflow), workflowId: workflowId ?? null, version: null };
  }
  if (workflow === undefined && workflowId !== undefined) {
    return { ...(await services.workflows.version(workflowId, version)), workflowId };
  }
  throw new Refusal('BAD_REQUEST', 'Give either workflow, or workflowId and, if you wish, version.');
}

/** Only what one node needs. The rest of a draft may be unfinished, so it is cut away before validation. */
export async function chooseUpTo(services: Services, choice: WorkflowChoice, node: string): Promise<Chosen> {
  const file = choice.workflow ?? (await chooseWorkflow(services, choice)).definition.plan.workflow;
  const { workflow, problems } = readWorkflow(file);
  if (!workflow) throw invalid(problems);
  if (!workflow.nodes.some(({ id }) => id === node)) throw notFound('node', node);
  return chooseWorkflow(services, { workflow: upTo(workflow, node), workflowId: choice.workflowId });
}

/** Those of the values that the workflow has inputs for. */
export const declaredIn = ({ plan }: Definition, values: Values): Values =>
  Object.fromEntries(Object.entries(values).filter(([name]) => own(plan.workflow.inputs, name)));

export interface RunOrder extends Chosen {
  inputs: Values;
  dryRun: boolean;
  startedBy: string;
  budget?: Budget;
  retryOf?: string;
  from?: string[];
}

/** Makes a run that is fit to accept, or refuses with every reason why it is not. Nothing is stored yet. */
export async function prepareRun(services: Services, order: RunOrder): Promise<Run> {
  const { definition, workflowId, version, dryRun, startedBy, retryOf = null, budget, from } = order;
  const { plan } = definition;
  const { inputs, problems } = await resolveInputs(services, plan.workflow, order.inputs);
  const checked = dryRun ? { models: {}, problems: [] } : await checkModels(plan, services.connections);
  if (problems.length + checked.problems.length > 0) throw invalid([...problems, ...checked.problems]);

  const record: RunRecord = {
    ...NOT_STARTED,
    id: uuid(),
    workflowId,
    version,
    workflowName: searchable(plan.workflow.name),
    definition: definition.sha256,
    dryRun,
    retryOf,
    startedBy,
    createdAt: Date.now(),
  };
  return { record, definition, inputs, setup: { models: checked.models, budget, from } };
}

const NOT_STARTED = {
  status: 'ACCEPTED',
  startedAt: null,
  endedAt: null,
  error: null,
  approvals: 0,
  calls: 0,
  tokens: 0,
  costUsd: null,
  batchId: null,
  idempotencyKey: null,
  requestSha256: null,
  dismissedBy: null,
  epoch: 0,
  crashes: 0,
} as const;
