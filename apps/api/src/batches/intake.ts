import type { Problem } from '@weir/core';
import { stringify as canonicalJson } from 'safe-stable-stringify';
import { v7 as uuid } from 'uuid';
import { checkModels } from '../connections/models.ts';
import { invalid } from '../refusal.ts';
import { chooseWorkflow, type WorkflowChoice } from '../runs/intake.ts';
import type { Services } from '../services.ts';
import { sha256 } from '../sha256.ts';
import type { Reading } from '../store/schema/batches.ts';
import { searchable } from '../store/schema/columns.ts';
import type { Definition } from '../workflows/definitions.ts';
import { checkFile, openRows } from './check-file.ts';
import { DEFAULT_ROWS_AT_ONCE } from './limits.ts';
import type { BatchRecord } from './record.ts';
import type { Preview } from './view.ts';

export interface PreviewRequest extends WorkflowChoice {
  fileId: string;
  reading?: Reading;
}

export interface BatchRequest extends PreviewRequest {
  dryRun?: boolean;
  rowsAtOnce?: number;
}

async function examine(services: Services, { fileId, reading, ...choice }: PreviewRequest) {
  const chosen = await chooseWorkflow(services, choice);
  const { workflow } = chosen.definition.plan;
  const rows = await openRows(services, workflow, fileId, reading);
  return { ...chosen, file: rows.file, preview: await checkFile(services, workflow, rows) };
}

export const previewBatch = async (services: Services, request: PreviewRequest): Promise<Preview> =>
  (await examine(services, request)).preview;

/** Makes a batch whose every row is fit to run, or refuses with the reasons. Nothing is stored yet. */
export async function prepareBatch(
  services: Services,
  { dryRun = false, rowsAtOnce = DEFAULT_ROWS_AT_ONCE, ...request }: BatchRequest,
  startedBy: string,
): Promise<{ batch: BatchRecord; definition: Definition; fingerprint: string }> {
  const { definition, workflowId, version, file, preview } = await examine(services, request);
  const { reading, total } = preview;
  const problems = preview.problems.map(
    ({ message, line, input }): Problem => ({
      code: 'BAD_INPUT',
      message,
      path: line ? ['rows', line] : [],
      port: input,
    }),
  );
  if (!dryRun) problems.push(...(await checkModels(definition.plan, services.connections)).problems);
  if (problems.length > 0) throw invalid(problems);

  const batch: BatchRecord = {
    ...{ id: uuid(), createdAt: Date.now(), startedBy, dryRun, rowsAtOnce, fingerprint: null },
    ...{ fileId: file.id, fileName: file.name ?? 'rows', reading, total, loaded: 0 },
    ...{ workflowId, version, workflowName: searchable(definition.plan.workflow.name), definition: definition.sha256 },
    ...{ status: 'RUNNING', canceledBy: null, endedAt: null, costUsd: null, pace: [] },
    counts: { PENDING: total, RUNNING: 0, WAITING: 0, COMPLETED: 0, FAILED: 0, CANCELED: 0, SKIPPED: 0 },
  };
  return { batch, definition, fingerprint: sha256(canonicalJson([definition.sha256, file.sha256, reading, dryRun])) };
}
