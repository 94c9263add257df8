import { currentLanguage } from '../i18n/language.ts';
import { t } from './locales/index.ts';

/** Milliseconds since 1970, or an ISO date. */
export type Moment = number | string;

const inUnit = (value: number, unit: string, maximumFractionDigits = 0): string =>
  value.toLocaleString(currentLanguage(), { style: 'unit', unit, unitDisplay: 'narrow', maximumFractionDigits });

export const formatNumber = (value: number): string => value.toLocaleString(currentLanguage());

export const formatTime = (at: Moment): string =>
  new Date(at).toLocaleString(currentLanguage(), { dateStyle: 'medium', timeStyle: 'medium' });

const SECONDS_IN = [
  ['year', 31_536_000],
  ['month', 2_592_000],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** "3 minutes ago", "in 2 hours". */
export function formatRelativeTime(at: Moment, nowMs: number = Date.now()): string {
  const seconds = (new Date(at).getTime() - nowMs) / 1000;
  const words = new Intl.RelativeTimeFormat(currentLanguage(), { numeric: 'auto' });
  const fitting = SECONDS_IN.find(([, size]) => Math.abs(seconds) >= size);
  if (fitting) return words.format(Math.trunc(seconds / fitting[1]), fitting[0]);
  return seconds > 1 ? words.format(Math.round(seconds), 'second') : t('justNow');
}

export function formatDuration(ms: number): string {
  if (ms < 999.5) return inUnit(ms, 'millisecond');
  if (ms < 59_950) return inUnit(ms / 1000, 'second', 1);
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${inUnit(minutes, 'minute')} ${inUnit(seconds % 60, 'second')}`;
  return `${inUnit(Math.floor(minutes / 60), 'hour')} ${inUnit(minutes % 60, 'minute')}`;
}

const BYTE_UNITS = ['B', 'kB', 'MB', 'GB', 'TB'];

export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), BYTE_UNITS.length - 1);
  return `${(bytes / 1000 ** power).toLocaleString(currentLanguage(), { maximumFractionDigits: 1 })} ${BYTE_UNITS[power]}`;
}

/** One call often costs a fraction of a cent, so small sums keep two significant digits. */
export const formatCost = (usd: number): string =>
  usd.toLocaleString(currentLanguage(), {
    style: 'currency',
    currency: 'USD',
    ...(usd > 0 && usd < 0.1 && { maximumSignificantDigits: 2 }),
  });
