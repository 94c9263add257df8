import type { Workflow } from '@weir/core';
import { api, queryClient, trpc } from '../../api/client.ts';
import { t } from '../locales/index.ts';

/** Saves a new draft, and gives its id. */
export async function createWorkflow(workflow: Workflow): Promise<string> {
  const { id } = await api.workflows.create.mutate({ workflow, publish: false });
  void queryClient.invalidateQueries(trpc.workflows.list.queryFilter());
  return id;
}

export const createCopy = (workflow: Workflow): Promise<string> =>
  createWorkflow({ ...workflow, name: t('copyName', { name: workflow.name }) });
