import { hasEnded, type RunStatus } from '@weir/core';
import { SetupError } from '../refusal.ts';
import type { Target } from './client.ts';
import type { ExitCode } from './exit.ts';
import { followRun, isStalled } from './follow-run.ts';
import { parseInputs } from './inputs.ts';
import { type ResultOptions, report } from './outcome.ts';
import { carryOut } from './run.ts';
import { formatElapsed, formatTime, note, print, printJson, printTable } from './terminal.ts';
import { isShared, withSavedWork } from './with-client.ts';
import { readValidWorkflow } from './workflow-file.ts';

interface ListOptions extends Target {
  status?: string;
  workflow?: string;
  limit: number;
  json?: boolean;
}

export async function listRuns({ status, workflow, limit, json, ...target }: ListOptions): Promise<void> {
  const filter = { status: status?.toUpperCase().split(',') as RunStatus[] | undefined, workflowId: workflow, limit };
  const { runs } = await withSavedWork(target, ({ api }) => api.runs.list.query(filter));
  if (json) return printJson(runs);
  if (runs.length === 0) return note('There are no such runs.');
  printTable([
    ['ID', 'STATUS', 'ACCEPTED', 'TOOK', 'WORKFLOW'],
    ...runs.map(({ id, status, approvals, createdAt, endedAt, workflowName, dryRun }) => [
      id,
      approvals > 0 ? `${status} (approval)` : status,
      formatTime(createdAt),
      endedAt === null ? '' : formatElapsed(endedAt - createdAt),
      dryRun ? `${workflowName} (dry run)` : workflowName,
    ]),
  ]);
}

/** Only looks on: Ctrl-C leaves the run alone. */
export function watchRun(id: string, options: ResultOptions): Promise<ExitCode> {
  return withSavedWork(options, async (client) => {
    const { status, nodes } = await client.api.runs.get.query({ id });
    if (!isShared(options) && !hasEnded(status) && !isStalled(Object.values(nodes))) {
      throw new SetupError(
        'No process is at work on this run. `weir serve` finishes it, and `weir runs cancel` ends it.',
      );
    }
    await followRun(client, id, { patient: isShared(options) });
    return report(client, id, options);
  });
}

export async function cancelRuns(ids: string[], target: Target): Promise<void> {
  await withSavedWork(target, async ({ api }) => {
    for (const id of ids) print(`${id} ${(await api.runs.cancel.mutate({ id })).status}`);
  });
}

interface RetryOptions extends ResultOptions {
  file?: string;
  from?: string[];
  input?: string[];
}

export async function retryRun(id: string, options: RetryOptions): Promise<ExitCode> {
  const workflow = options.file === undefined ? undefined : await readValidWorkflow(options.file);
  return withSavedWork(options, async (client) => {
    const declaring = workflow ?? (await client.api.runs.open.query({ id })).workflow;
    const inputs = await parseInputs(client, declaring, options.input ?? []);
    return carryOut(client, () => client.api.runs.retry.mutate({ id, workflow, inputs, from: options.from }), options);
  });
}

export function approveRun(id: string, node: string, options: ResultOptions & { deny?: boolean }): Promise<ExitCode> {
  return withSavedWork(options, (client) =>
    carryOut(client, () => client.api.runs.approve.mutate({ id, node, approve: !options.deny }), options),
  );
}
