import { currentLanguage } from '../../i18n/language.ts';
import type { Span } from '../search.ts';

const PERIODS: Record<Span, { count: number; minutes: number }> = {
  hour: { count: 30, minutes: 2 },
  day: { count: 24, minutes: 60 },
  week: { count: 28, minutes: 360 },
  month: { count: 30, minutes: 1440 },
};

/** Where a span's periods begin and end, by the reader's clock. The last period holds the present. */
export function edgesOf(span: Span, now: Date): number[] {
  const { count, minutes } = PERIODS[span];
  const minuteOfDay = now.getHours() * 60 + now.getMinutes();
  const begun = minuteOfDay - (minuteOfDay % minutes);
  const begunMs = now.getTime() - ((minuteOfDay - begun) * 60 + now.getSeconds()) * 1000 - now.getMilliseconds();
  return Array.from({ length: count + 1 }, (_, index) => {
    const offset = (index + 1 - count) * minutes;
    // Where clocks change, a day is not 24 hours long, and an hour can come twice or not at all.
    if (minutes <= 60) return begunMs + offset * 60_000;
    return new Date(now.getFullYear(), now.getMonth(), now.getDate(), 0, begun + offset).getTime();
  });
}

const CLOCK = { hour: 'numeric', minute: '2-digit' } as const;
const DATE = { month: 'short', day: 'numeric' } as const;

export const formatTick = (span: Span, atMs: number): string =>
  new Date(atMs).toLocaleString(currentLanguage(), span === 'hour' || span === 'day' ? CLOCK : DATE);

export function formatPeriod(span: Span, fromMs: number, toMs: number): string {
  if (span === 'month') return formatTick(span, fromMs);
  return new Intl.DateTimeFormat(currentLanguage(), { ...DATE, ...CLOCK }).formatRange(fromMs, toMs);
}
