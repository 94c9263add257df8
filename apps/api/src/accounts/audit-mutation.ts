import type { AuditDetails } from '../store/schema/accounts.ts';
import { searchable } from '../store/schema/columns.ts';
import type { Actor } from './actor.ts';
import type { Audit } from './audit.ts';

/** Only these fields of a call or its reply are kept, so that a new field cannot bring a secret into the record. */
const RECORDED_FIELDS = [
  'id',
  'workflowId',
  'name',
  'email',
  'note',
  'role',
  'capability',
  'model',
  'version',
  'node',
  'approve',
  'enabled',
  'dryRun',
  'model',
  'days',
];
const MAX_FIELD_LENGTH = 200;
const EDITING_SPELL_MS = 15 * 60_000;

/** Mutations that change nothing, and the starts of runs, which the audit page reads from the runs themselves. */
const UNRECORDED = new Set([
  'workflows.validate',
  'batches.preview',
  'runs.tryChecks',
  'runs.previewTemplate',
  'runs.start',
  'runs.retry',
]);

export const isAudited = (path: string): boolean => !UNRECORDED.has(path);

const IN_RUN_LOG = new Set(['runs.cancel', 'runs.approve']);

function detailsOf(value: unknown): AuditDetails {
  const details: AuditDetails = {};
  for (const field of RECORDED_FIELDS) {
    const item = (value as Record<string, unknown> | null | undefined)?.[field];
    if (typeof item === 'number' || typeof item === 'boolean') details[field] = item;
    else if (typeof item === 'string' && item) details[field] = searchable(item.slice(0, MAX_FIELD_LENGTH));
  }
  const ids = (value as { ids?: unknown } | null | undefined)?.ids;
  return Array.isArray(ids) ? { ...details, count: ids.length } : details;
}

export interface Mutation {
  actor: Actor;
  path: string;
  input: unknown;
  output: unknown;
}

/** Records a mutation that succeeded. A new procedure is recorded with no further ado. */
export async function auditMutation(audit: Audit, { actor, path, input, output }: Mutation): Promise<void> {
  if (IN_RUN_LOG.has(path)) return audit.recordLater(actor.name, path, detailsOf(input));
  const details = { ...detailsOf(input), ...detailsOf(output) };
  const spell = Math.floor(Date.now() / EDITING_SPELL_MS);
  const collapseKey = path === 'workflows.saveDraft' ? `${details.id} ${spell} ${actor.name}` : undefined;
  await audit.record(actor.name, path, details, collapseKey);
}
