import { own, type Values, type WorkflowInput } from '@weir/core';
import type { Reading } from '../../store/schema/batches.ts';
import { CellFault, convert, fileKey } from './convert.ts';
import { columnsNamed, findHeader, namesIn } from './header.ts';
import { decimalMarkOf } from './numbers.ts';
import { openTable } from './open-table.ts';
import { firstLines, isFilled, type Line, textOf, unreadable } from './table.ts';

/** How many lines are looked at to learn how the file writes its numbers. */
const SAMPLE_LINES = 1000;

/** Something in a file that keeps a batch from starting. */
export interface FileProblem {
  message: string;
  line?: number;
  input?: string;
}

export interface Row extends Line {
  inputs: Values;
  problems: FileProblem[];
}

export interface RowsFile {
  sheets: string[];
  columns: string[];
  /** With every choice made, so that the same rows can be read again. */
  reading: Reading & Required<Pick<Reading, 'columns'>>;
  /** Those of the columns. The rows have their own. */
  problems: FileProblem[];
  rows(): AsyncIterable<Row>;
}

type Inputs = Record<string, WorkflowInput>;

function matchColumns(inputs: Inputs, columns: string[], chosen: Reading['columns']) {
  const problems: FileProblem[] = [];
  const listed = `The file has: ${columns.filter(Boolean).slice(0, 20).join(', ')}.`;
  const stranger = Object.keys(chosen ?? {}).find((input) => !own(inputs, input));
  if (stranger) throw unreadable(`The workflow has no input "${stranger}".`);

  const places = Object.entries(inputs).map(([input, { default: fallback }]): [string, number | null] => {
    const choice = own(chosen, input);
    const found = choice === undefined ? columnsNamed(input, columns) : choice === null ? [] : [choice];
    const [place = null] = found;
    const refuse = (message: string): unknown => problems.push({ input, message });
    if (found.length > 1) refuse(`${found.length} columns are named like the input "${input}". Choose one.`);
    else if (place === null && fallback === undefined)
      refuse(`No column is matched to the input "${input}". ${listed}`);
    else if (place !== null && place >= columns.length) refuse(`There is no column ${place + 1}. ${listed}`);
    return [input, found.length > 1 ? null : place];
  });
  if (problems.length === 0 && places.length > 0 && places.every(([, place]) => place === null))
    problems.push({ message: `No column is matched to any input, so all rows would be the same. ${listed}` });
  return { places: Object.fromEntries(places), problems };
}

/** Reads a file as the inputs of runs. What `wanted` leaves open is worked out from the file. */
export async function openRowsFile(path: string, inputs: Inputs, wanted: Reading = {}): Promise<RowsFile> {
  const names = Object.keys(inputs);
  const table = await openTable(path, names, wanted.sheet);
  const sample = await firstLines(table.lines(), SAMPLE_LINES);
  if (sample.length === 0) throw unreadable('The file is empty.');

  const { headerLine } = wanted;
  const header = headerLine ? sample.find(({ line }) => line >= headerLine) : findHeader(sample, names).header;
  if (!header) throw unreadable(`Row ${headerLine} is too far down to be the header.`);
  const columns = table.columns ?? namesIn(header);
  const { places, problems } = matchColumns(inputs, columns, wanted.columns);

  // Files that were joined end to end repeat their header.
  const repeatsHeader = ({ cells }: Line): boolean =>
    columns.length > 1 && columns.every((name, at) => textOf(cells[at]).trim() === name);
  const holdsData = (line: Line): boolean => !!table.columns || (line.line > header.line && !repeatsHeader(line));

  const files = new Map(Object.entries(wanted.files ?? {}).map(([name, id]) => [fileKey(name), id]));
  const matched = Object.entries(inputs).flatMap(([input, { type, default: fallback }]) => {
    const place = places[input] ?? null;
    if (place === null) return [];
    const typed = type.includes('number') ? sample.map(({ cells }) => cells[place]) : [];
    const mark = decimalMarkOf(typed.filter((cell) => typeof cell === 'string'));
    return { input, type, place, required: fallback === undefined, files, mark, mayGroupByPoints: table.hasSemicolons };
  });

  function toRow({ line, cells, fault }: Line): Row {
    const row: Row = { line, cells, inputs: {}, problems: [] };
    // In a workbook a cell beside the table is a note. In text it is the sign of a delimiter that was not quoted.
    const spills = table.sheet === undefined && cells.slice(columns.length).some(isFilled);
    const whole = spills ? 'has more cells than the header. Put quotes around a cell that holds a separator.' : fault;
    if (whole) return { ...row, problems: [{ line, message: `Row ${line} ${whole}` }] };

    for (const column of matched) {
      const { input, type, place, required } = column;
      try {
        const value = convert(cells[place], type, column);
        if (value !== undefined) row.inputs[input] = value;
        else if (required) throw new CellFault('is empty. Fill it in, or give the input a default.');
      } catch (error) {
        if (!(error instanceof CellFault)) throw error;
        row.problems.push({ line, input, message: `Row ${line}: "${columns[place] || input}" ${error.message}` });
      }
    }
    return row;
  }

  return {
    sheets: table.sheets,
    columns,
    reading: { ...wanted, sheet: table.sheet, headerLine: table.columns ? undefined : header.line, columns: places },
    problems,
    async *rows() {
      for await (const line of table.lines()) if (holdsData(line)) yield toRow(line);
    },
  };
}
