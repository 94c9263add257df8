import { StoredValue } from '@weir/core';
import { formatBytes } from '../ui/format.ts';
import { asFile } from '../values/artifacts.ts';
import { t } from './locales/index.ts';

/** More than the few lines under a node can hold. */
export const GLIMPSE_CHARACTERS = 240;

/** The start of a value, or a word about it, for a line that has no room for a viewer. */
export function glimpseOf(value: unknown): string {
  if (value instanceof StoredValue) return t('largeValue', { size: formatBytes(value.bytes) });
  if (Array.isArray(value)) return t('itemCount', { count: value.length });
  const file = asFile(value);
  if (file) return file.name ?? file.mime;
  return (typeof value === 'string' ? value : (JSON.stringify(value) ?? '')).slice(0, GLIMPSE_CHARACTERS);
}
