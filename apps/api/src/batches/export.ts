import type { Workflow } from '@weir/core';
import { Refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import type { BatchRecord } from './record.ts';
import { type Result, resultsOf, valuesOf } from './results.ts';
import { cellText } from './view.ts';

export const EXPORT_FORMATS = ['csv', 'jsonl'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

const PIECE_CHARACTERS = 64 * 1024;

/** Without it, Excel reads UTF-8 in the system's old code page. */
const BYTE_ORDER_MARK = '\ufeff';

/** Spreadsheets skip white space, and some take full-width signs, before they decide that a cell is a formula. */
const FORMULA_START = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;

function csvCell(value: unknown): string | number {
  if (typeof value === 'number') return value;
  const text = cellText(value);
  return FORMULA_START.test(text) ? `'${text}` : text;
}

/** Names are as short as they can be while no two are the same. */
function csvHeader({ inputs = {}, outputs = {} }: Workflow): string[] {
  const all = ['row', 'status', 'error', ...Object.keys(inputs), ...Object.keys(outputs)];
  const named = (side: string, ports: object): string[] =>
    Object.keys(ports).map((name) => (all.indexOf(name) === all.lastIndexOf(name) ? name : `${side}.${name}`));
  return ['row', 'status', ...named('inputs', inputs), ...named('outputs', outputs), 'error'];
}

async function writerFor(format: ExportFormat, workflow: Workflow): Promise<[string, (result: Result) => string]> {
  if (format === 'jsonl')
    return ['', ({ row, status, outputs, error }) => `${JSON.stringify({ row, status, outputs, error })}\n`];
  const { stringify } = await import('csv-stringify/sync');
  // Quotes keep a cell whole in a spreadsheet that splits at semicolons or tabs too.
  const line = (cells: unknown[]): string =>
    stringify([cells.map(csvCell)], { record_delimiter: 'windows', quoted_match: /[;\t\r\n]/ });
  return [
    BYTE_ORDER_MARK + line(csvHeader(workflow)),
    (result) => {
      const { row, status, error } = result;
      return line([row, status, ...valuesOf(workflow, result), error ? `${error.code}: ${error.message}` : '']);
    },
  ];
}

/** The text of a batch's results, in row order and in pieces. Rows that have not ended are there too, with no outputs. */
export async function exportBatch(
  services: Services,
  batch: BatchRecord,
  format: ExportFormat,
): Promise<AsyncIterable<string>> {
  if (batch.loaded < batch.total) throw new Refusal('CONFLICT', 'The file is still being read. Try again in a moment.');
  const [head, write] = await writerFor(format, (await services.definitions.load(batch.definition)).plan.workflow);
  async function* pieces(): AsyncIterable<string> {
    let piece = head;
    for await (const result of resultsOf(services, batch.id)) {
      piece += write(result);
      if (piece.length < PIECE_CHARACTERS) continue;
      yield piece;
      piece = '';
    }
    yield piece;
  }
  return pieces();
}
