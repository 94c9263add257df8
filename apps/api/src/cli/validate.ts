import { validate } from '@weir/core';
import { NotJson, readJsonFile } from '../json-file.ts';
import { SetupError } from '../refusal.ts';
import { EXIT, type ExitCode } from './exit.ts';
import { note, plural, print } from './terminal.ts';
import { problemLines } from './workflow-file.ts';

export async function validateFiles(paths: string[]): Promise<ExitCode> {
  let problems = 0;
  let unread = 0;
  for (const path of paths) {
    let lines: string[] = [];
    try {
      const file = await readJsonFile(path);
      lines = problemLines(file, validate(file.value));
    } catch (error) {
      if (error instanceof NotJson) lines = [error.message];
      else if (error instanceof SetupError) {
        note(error.message);
        unread++;
      } else throw error;
    }
    if (lines.length > 0) print(lines.join('\n'));
    problems += lines.length;
  }
  if (unread < paths.length)
    note(`${problems ? plural(problems, 'problem') : 'No problems'} in ${plural(paths.length - unread, 'file')}.`);
  return unread > 0 ? EXIT.refused : problems > 0 ? EXIT.failed : EXIT.ok;
}
