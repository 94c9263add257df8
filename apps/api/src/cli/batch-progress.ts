import type { BatchView, Preview } from '../batches/view.ts';
import { ROW_STATUSES } from '../store/schema/batches.ts';
import { formatElapsed, oneLine, plural } from './terminal.ts';

const BAR_CELLS = 16;

const spent = ({ costUsd }: BatchView): string[] =>
  costUsd === null ? [] : [`$${costUsd.toFixed(costUsd < 1 ? 4 : 2)}`];

export function progressBar(batch: BatchView, elapsedMs: number): string {
  const { total, ended, counts, status, timeLeftMs } = batch;
  const bar = '█'.repeat(Math.floor((BAR_CELLS * ended) / total)).padEnd(BAR_CELLS, '░');
  return [
    `${bar} ${ended}/${total}`,
    formatElapsed(elapsedMs) + (timeLeftMs === null ? '' : `, ${formatElapsed(timeLeftMs)} left`),
    counts.FAILED > 0 && `${counts.FAILED} failed`,
    counts.WAITING > 0 && `${counts.WAITING} waiting for a person`,
    ...spent(batch),
    status === 'PAUSED' && 'paused',
  ]
    .filter(Boolean)
    .join(' · ');
}

/** `97 completed, 3 failed, $0.1200`. */
export function tally(batch: BatchView): string {
  const statuses = ROW_STATUSES.filter((status) => batch.counts[status] > 0);
  return [...statuses.map((status) => `${batch.counts[status]} ${status.toLowerCase()}`), ...spent(batch)].join(', ');
}

/** Whatever was decided about the file that its owner might not expect. */
export function readingNotes({ sheets, columns, reading, inputs }: Preview): string[] {
  const { sheet, headerLine = 1 } = reading;
  const used = Object.values(reading.columns);
  const unused = columns.filter((name, at) => name && !used.includes(at));
  const defaulted = inputs.filter((input) => reading.columns[input.name] === null && input.default !== null);
  return [
    sheets.length > 1 &&
      `Reading the sheet “${sheet}”, one of ${plural(sheets.length, 'sheet')}. --sheet chooses another.`,
    headerLine > 1 && `The header is taken to be row ${headerLine}. --header-row chooses another.`,
    ...defaulted.map(({ name }) => `No column is matched to the input “${name}”, so its default is used.`),
    unused.length > 0 && `Columns that are not used: ${unused.join(', ')}.`,
  ].flatMap((line) => (line ? oneLine(line) : []));
}
