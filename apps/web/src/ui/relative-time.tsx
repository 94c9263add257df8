import { type ReactNode, useEffect, useReducer } from 'react';
import { useLanguage } from '../i18n/language.ts';
import { formatRelativeTime, formatTime, type Moment } from './format.ts';

/** "3 minutes ago", kept current, with the exact time on hover. */
export function RelativeTime({ at }: { at: Moment }): ReactNode {
  const [, refresh] = useReducer((ticks: number) => ticks + 1, 0);
  useEffect(() => {
    const timer = setInterval(refresh, 30_000);
    return () => clearInterval(timer);
  }, []);
  return (
    <time
      lang={useLanguage()}
      dateTime={new Date(at).toISOString()}
      title={formatTime(at)}
      className="whitespace-nowrap"
    >
      {formatRelativeTime(at)}
    </time>
  );
}
