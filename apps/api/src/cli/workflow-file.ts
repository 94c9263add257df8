import { type Problem, readWorkflow, validate, type Workflow } from '@weir/core';
import { type JsonFile, readJsonFile } from '../json-file.ts';
import { SetupError } from '../refusal.ts';
import { oneLine } from './terminal.ts';

/** In the form that editors and CI systems turn into links. */
export const problemLines = ({ locate }: JsonFile, problems: Problem[]): string[] =>
  problems.map(({ path, code, message }) => `${locate(path)}: ${code} ${oneLine(message)}`);

async function readChecked(path: string, problemsOf: (value: unknown) => Problem[]): Promise<Workflow> {
  const file = await readJsonFile(path);
  const problems = problemsOf(file.value);
  if (problems.length > 0) throw new SetupError(problemLines(file, problems).join('\n'));
  return file.value as Workflow;
}

/** A workflow that is fit to run. Otherwise throws all of its problems, each with its place. */
export const readValidWorkflow = (path: string): Promise<Workflow> => readChecked(path, validate);

/** A workflow that is fit to save, though it may be unfinished. */
export const readDraft = (path: string): Promise<Workflow> =>
  readChecked(path, (value) => readWorkflow(value).problems);
