import type { BatchRecord } from './record.ts';

type Paced = Pick<BatchRecord, 'status' | 'counts' | 'pace' | 'rowsAtOnce'>;

/** The pace is taken over at least this long, and over at least one round of rows, so that it does not jump about. */
const SPAN_MS = 30_000;

const rowsLeft = ({ counts }: Paced): number => counts.PENDING + counts.RUNNING;

export function nextPace(batch: Paced, now: number): Paced['pace'] {
  const mark = { at: now, left: rowsLeft(batch) };
  const last = batch.pace.at(-1);
  if (batch.status !== 'RUNNING' || mark.left === 0) return [];
  if (!last) return [mark];
  return now - last.at >= SPAN_MS && last.left - mark.left >= batch.rowsAtOnce ? [last, mark] : batch.pace;
}

export function timeLeftMs(batch: Paced, now: number): number | null {
  const [since] = batch.pace;
  const left = rowsLeft(batch);
  if (batch.status !== 'RUNNING' || !since || since.left <= left) return null;
  return Math.round((left * (now - since.at)) / (since.left - left));
}
