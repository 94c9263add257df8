import { causeOf } from '@weir/core';
import { Cron } from 'croner';
import { Refusal } from '../refusal.ts';

export interface Timetable {
  cron: string;
  timeZone: string;
}

/**
 * The next ticks after a moment. When the clocks change, a line with fixed times ("30 2,14 * * *") keeps each of them
 * once that day, and a line with a wildcard or a step in its time keeps its rhythm.
 */
export function ticksAfter({ cron, timeZone }: Timetable, afterMs: number, count: number): number[] {
  return new Cron(cron, { timezone: timeZone, mode: '5-or-6-parts', fixedTimeRule: 'no-wildcard' })
    .nextRuns(count, new Date(afterMs))
    .map(Number);
}

const badCron = (cron: string, cause: string): Refusal =>
  new Refusal(
    'BAD_REQUEST',
    `The cron line "${cron}" ${cause}. Write minute, hour, day, month and weekday, such as "0 9 * * MON-FRI".`,
  );

/** The coming ticks of a timetable that a user wrote. Refuses one that is not valid, or has none. */
export function checkTimetable(timetable: Timetable, count = 1): number[] {
  const { cron, timeZone } = timetable;
  try {
    new Intl.DateTimeFormat('en', { timeZone });
  } catch {
    throw new Refusal('BAD_REQUEST', `There is no time zone "${timeZone}". Use a name such as Europe/Berlin or UTC.`);
  }
  // Croner would take it for a single date.
  if (cron.includes(':')) throw badCron(cron, 'has a colon in it');
  let ticks: number[];
  try {
    ticks = ticksAfter(timetable, Date.now(), count);
  } catch (error) {
    throw badCron(cron, `is not valid: ${causeOf(error).replace(/^CronPattern: |\.$/g, '')}`);
  }
  if (ticks.length === 0) throw badCron(cron, 'names a day that never comes');
  return ticks;
}
