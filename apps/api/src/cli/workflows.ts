import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { formatWorkflow, type Workflow } from '@weir/core';
import filenamify from 'filenamify';
import { SetupError } from '../refusal.ts';
import { fileFault } from '../text-file.ts';
import type { Client, Target } from './client.ts';
import { formatTime, note, oneLine, print, printJson, printTable } from './terminal.ts';
import { withClient, withSavedWork } from './with-client.ts';
import { readDraft, readValidWorkflow } from './workflow-file.ts';

export async function listWorkflows(options: Target & { json?: boolean }): Promise<void> {
  const { workflows } = await withSavedWork(options, ({ api }) => api.workflows.list.query());
  if (options.json) return printJson(workflows);
  if (workflows.length === 0) return note('There are no saved workflows.');
  printTable([
    ['ID', 'VERSION', 'CHANGED', 'NAME'],
    ...workflows.map(({ id, latestVersion, updatedAt, name }) => [
      id,
      String(latestVersion ?? 'draft'),
      formatTime(updatedAt),
      name,
    ]),
  ]);
}

interface ImportOptions extends Target {
  draft?: boolean;
  into?: string;
}

async function save(
  { api }: Client,
  workflow: Workflow,
  { draft, into: id }: ImportOptions,
): Promise<{ id: string; version: number | null }> {
  if (id === undefined) return api.workflows.create.mutate({ workflow, publish: !draft });
  const { revision } = await api.workflows.saveDraft.mutate({ id, workflow });
  return { id, version: draft ? null : (await api.workflows.publish.mutate({ id, revision })).version };
}

export async function importWorkflows(paths: string[], options: ImportOptions): Promise<void> {
  if (options.into !== undefined && paths.length > 1) throw new SetupError('--into takes one file.');
  // All are read before any is saved, so that a bad file leaves nothing half done.
  const workflows: Workflow[] = [];
  for (const path of paths) workflows.push(await (options.draft ? readDraft : readValidWorkflow)(path));
  await withClient(options, async (client) => {
    for (const workflow of workflows) {
      const { id, version } = await save(client, workflow, options);
      note(`“${oneLine(workflow.name)}” is ${version ? `published as version ${version}` : 'saved as a draft'}.`);
      print(id);
    }
  });
}

interface ExportOptions extends Target {
  version?: number;
  out?: string;
}

async function writeWorkflow(folder: string, id: string, workflow: Workflow): Promise<string> {
  const path = join(folder, `${filenamify(workflow.name, { replacement: '_', maxLength: 50 })}.${id}.json`);
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(path, formatWorkflow(workflow));
    return path;
  } catch (error) {
    throw new SetupError(`The file ${path} cannot be written: ${fileFault(error)}.`);
  }
}

export async function exportWorkflows(given: string[], { version, out, ...target }: ExportOptions): Promise<void> {
  if (given.length !== 1 && (out === undefined || version !== undefined)) {
    throw new SetupError('Give one id, or use --out DIR with no --version to export several workflows, or all.');
  }
  await withSavedWork(target, async ({ api }) => {
    const ids = given.length > 0 ? given : (await api.workflows.list.query()).workflows.map(({ id }) => id);
    for (const id of ids) {
      const workflow = version
        ? (await api.workflows.version.query({ id, version })).workflow
        : (await api.workflows.get.query({ id })).draft;
      print(out === undefined ? formatWorkflow(workflow) : await writeWorkflow(out, id, workflow));
    }
  });
}
