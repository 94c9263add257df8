import { describe, expect, it } from 'vitest';
import { backoffMs } from './backoff.ts';
import { checkTimetable, ticksAfter } from './ticks.ts';

/** Steps as the scheduler does: each tick is worked out afresh from the one before, a little late. */
function walk(cron: string, timeZone: string, from: string, count: number) {
  const ticks = [];
  for (let at = Date.parse(from); ticks.length < count; at += 7) {
    at = ticksAfter({ cron, timeZone }, at, 1)[0] as number;
    ticks.push(new Date(at).toISOString().slice(5, 16));
  }
  return ticks.join(' ');
}

describe('when the clocks change', () => {
  it.each([
    ['a skipped time fires at the end of the gap', '30 2 * * *', '03-27T12:00', '03-28T01:00 03-29T00:30'],
    ['a repeated time fires once', '30 2 * * *', '10-30T12:00', '10-31T00:30 11-01T01:30'],
    ['so does one in a list', '30 2,14 * * *', '10-30T20:00', '10-31T00:30 10-31T13:30 11-01T01:30'],
    ['nor does a restart in the repeated hour fire it again', '30 2 * * *', '10-31T01:10', '11-01T01:30'],
    ['an hourly line fires in both', '0 * * * *', '10-30T23:30', '10-31T00:00 10-31T01:00 10-31T02:00'],
    ['and loses no hour', '0 * * * *', '03-27T23:30', '03-28T00:00 03-28T01:00 03-28T02:00'],
  ])('%s', (_, cron, from, expected) => {
    expect(walk(cron, 'Europe/Berlin', `2027-${from}Z`, expected.split(' ').length)).toBe(expected);
  });

  it.each(['America/New_York', 'Australia/Lord_Howe', 'America/Santiago', 'Asia/Shanghai'])(
    'a daily line fires once on each day of a year in %s',
    (timeZone) => {
      const day = new Intl.DateTimeFormat('en', { timeZone });
      for (const cron of ['15 0 * * *', '45 1 * * *', '15 2 * * *']) {
        const ticks = ticksAfter({ cron, timeZone }, Date.parse('2027-01-01T12:00Z'), 365);
        expect(new Set(ticks.map((tick) => day.format(tick))).size).toBe(365);
        expect(Math.round(((ticks[364] as number) - (ticks[0] as number)) / 86_400_000)).toBe(364);
      }
    },
  );
});

it.each([
  ['61 * * * *', 'UTC', /"61 \* \* \* \*" is not valid: .*minute.*61/],
  ['* * *', 'UTC', /is not valid/],
  ['', 'UTC', /is not valid/],
  ['every day at nine o', 'UTC', /is not valid/],
  ['0 0 30 2 *', 'UTC', /never comes/],
  ['2099-01-01T09:00:00', 'UTC', /colon/],
  ['0 9 * * *', 'Europe/Atlantis', /no time zone "Europe\/Atlantis"/],
  ['0 9 * * *', '', /no time zone/],
])('refuses "%s" in "%s" with the cause', (cron, timeZone, cause) => {
  expect(() => checkTimetable({ cron, timeZone })).toThrow(cause);
});

it('backs off over ten attempts, and for as long as a receiver asks, within reason', () => {
  const waits = Array.from({ length: 9 }, (_, index) => backoffMs(index + 1) as number);
  expect(waits).toEqual([...waits].sort((a, b) => a - b));
  expect(waits.reduce((sum, wait) => sum + wait)).toBeGreaterThan(86_400_000);
  expect([backoffMs(10, 5), backoffMs(1, 90_000), backoffMs(1, 1e12)]).toEqual([undefined, 90_000, 43_200_000]);
});
