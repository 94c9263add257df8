import type { ReactNode } from 'react';
import { useLanguage } from '../i18n/language.ts';
import { useT } from './locales/index.ts';

/** In the schedule's own time zone, so that they can be checked against its cron line. */
export function NextTicks({ ticks, timeZone }: { ticks: number[]; timeZone: string }): ReactNode {
  const format = new Intl.DateTimeFormat(useLanguage(), {
    timeZone,
    ...{ weekday: 'short', month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' },
    year: ticks.some((tick) => new Date(tick).getFullYear() !== new Date().getFullYear()) ? 'numeric' : undefined,
    second: ticks.some((tick) => tick % 60_000 > 0) ? '2-digit' : undefined,
  });
  return (
    <p className="flex flex-wrap items-center gap-1.5 text-xs">
      <span className="min-w-10 text-muted">{useT()('next')}</span>
      {ticks.map((tick) => (
        <time key={tick} dateTime={new Date(tick).toISOString()} className="rounded-md bg-sunken px-1.5 py-0.5">
          {format.format(tick)}
        </time>
      ))}
    </p>
  );
}
