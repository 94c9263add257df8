import { causeOf, formatWorkflow, LIMITS, readWorkflow, type Workflow } from '@weir/core';
import { validationMessages } from '../../i18n/validation-messages.ts';
import { download } from '../../ui/download.ts';
import { t } from '../locales/index.ts';

const PROBLEMS_SHOWN = 3;

/** The workflow, where it has a draft's shape and size. Otherwise throws what is wrong, in the reader's language. */
export function checkedDraft(file: unknown): Workflow {
  const { workflow, problems } = readWorkflow(file, validationMessages());
  if (workflow) return workflow;
  const lines = problems.slice(0, PROBLEMS_SHOWN).map(({ message }) => message);
  if (problems.length > lines.length) lines.push(t('file.moreProblems', { count: problems.length - lines.length }));
  throw new Error(lines.join('\n'));
}

export function parseWorkflow(text: string): Workflow {
  if (text.length > LIMITS.workflowBytes) throw new Error(validationMessages().tooManyBytes());
  if (!text.trim()) throw new Error(t('file.empty'));
  try {
    return checkedDraft(JSON.parse(text));
  } catch (error) {
    throw error instanceof SyntaxError ? new Error(t('file.notJson', { cause: error.message })) : error;
  }
}

export async function readWorkflowFile(file: File): Promise<Workflow> {
  try {
    if (file.size > LIMITS.workflowBytes) throw new Error(validationMessages().tooManyBytes());
    return parseWorkflow(new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer()));
  } catch (error) {
    const cause = error instanceof TypeError ? t('file.notUtf8') : causeOf(error);
    throw new Error(t('file.refused', { name: file.name, cause }));
  }
}

export function exportWorkflow(workflow: Workflow): void {
  const stem =
    workflow.name
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join('-') ?? 'workflow';
  download(`${stem}.json`, new Blob([formatWorkflow(workflow)], { type: 'application/json' }));
}
