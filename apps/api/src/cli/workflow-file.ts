import { type Problem, validate, type Workflow } from '@weir/core';
import { type JsonFile, readJsonFile } from '../json-file.ts';
import { SetupError } from '../refusal.ts';
import { oneLine } from './terminal.ts';

/** In the form that editors and CI systems turn into links. */
export const problemLines = ({ locate }: JsonFile, problems: Problem[]): string[] =>
  problems.map(({ path, code, message }) => `${locate(path)}: ${code} ${oneLine(message)}`);

/** A workflow that is fit to run. Otherwise throws all of its problems, each with its place. */
export async function readValidWorkflow(path: string): Promise<Workflow> {
  const file = await readJsonFile(path);
  const problems = validate(file.value);
  if (problems.length > 0) throw new SetupError(problemLines(file, problems).join('\n'));
  return file.value as Workflow;
}
