import { baseTypeOf, type FileValue, isFileType, type Workflow } from '@weir/core';
import { notFound, Refusal } from '../refusal.ts';
import { resolveInputs } from '../runs/inputs.ts';
import type { Services } from '../services.ts';
import type { Reading } from '../store/schema/batches.ts';
import type { FileProblem, Row, RowsFile } from './files/rows-file.ts';
import { textOf } from './files/table.ts';
import { MAX_ROWS } from './limits.ts';
import { glimpse, type Preview } from './view.ts';

const SHOWN_ROWS = 5;
const SHOWN_PROBLEMS = 50;

/** An uploaded file, as rows for a workflow. */
export async function openRows(
  { artifacts }: Services,
  { inputs = {} }: Workflow,
  fileId: string,
  reading: Reading | undefined,
): Promise<RowsFile & { file: FileValue }> {
  const file = await artifacts.find(fileId);
  if (!file) throw notFound('file', fileId);
  const { openRowsFile } = await import('./files/rows-file.ts');
  return { file, ...(await openRowsFile((await artifacts.local(file)).path, inputs, reading)) };
}

/** Puts a row through the check that its run will meet. */
async function problemsOf(services: Services, workflow: Workflow, row: Row): Promise<FileProblem[]> {
  if (row.problems.length > 0) return row.problems;
  const { line, inputs } = row;
  const { problems } = await resolveInputs(services, workflow, inputs);
  return problems.map(({ port, message }) => ({ line, input: port, message: `Row ${line}: ${message}` }));
}

/** Reads the whole file, and says what a batch would make of it. Nothing is stored. */
export async function checkFile(services: Services, workflow: Workflow, rowsFile: RowsFile): Promise<Preview> {
  const { sheets, columns, reading } = rowsFile;
  const inputs = Object.entries(workflow.inputs ?? {}).map(([name, { type, default: fallback }]) => ({
    ...{ name, type },
    default: fallback === undefined ? null : glimpse(fallback),
  }));
  const preview: Preview = { sheets, columns, reading, inputs, sample: [], total: 0, problems: [], problemCount: 0 };
  const report = (problems: FileProblem[]): void => {
    preview.problemCount += problems.length;
    preview.problems.push(...problems.slice(0, SHOWN_PROBLEMS - preview.problems.length));
  };

  report(rowsFile.problems);
  try {
    for await (const row of rowsFile.rows()) {
      if (++preview.total > MAX_ROWS) throw new Refusal('BAD_REQUEST', 'The file has over 1,000,000 rows. Split it.');
      // Until the columns are right, every row would only repeat their problem.
      const problems = rowsFile.problems.length > 0 ? [] : await problemsOf(services, workflow, row);
      report(problems);
      if (preview.total > SHOWN_ROWS) continue;
      const cells = inputs.map(({ name, type }) => {
        const asTyped = textOf(row.cells[reading.columns[name] ?? -1]);
        const text = glimpse(
          Object.hasOwn(row.inputs, name) && !isFileType(baseTypeOf(type)) ? row.inputs[name] : asTyped,
        );
        return { text, isBad: problems.some(({ input = name }) => input === name) };
      });
      preview.sample.push({ line: row.line, cells });
    }
    if (preview.total === 0) report([{ message: 'The file has no rows below its header.' }]);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    report([{ message: error.message }]);
  }
  return preview;
}
