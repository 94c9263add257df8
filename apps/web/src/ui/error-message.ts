import { isUnreachable } from '../api/errors.ts';
import { t } from './locales/index.ts';

/** How Chrome, Firefox and Safari word a failed `import()`. */
const CODE_NOT_LOADED = /dynamically imported module|Importing a module script failed/;

/** What to tell a person about anything that was thrown. */
export function errorMessage(error: unknown): string {
  if (isUnreachable(error)) return t('unreachable');
  if (error instanceof TypeError && CODE_NOT_LOADED.test(error.message)) return t('codeNotLoaded');
  return error instanceof Error ? error.message : String(error);
}
