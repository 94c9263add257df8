import { isUnreachable } from '../api/errors.ts';
import { t } from './locales/index.ts';

/** What to tell a person about anything that was thrown. */
export function errorMessage(error: unknown): string {
  if (isUnreachable(error)) return t('unreachable');
  return error instanceof Error ? error.message : String(error);
}
