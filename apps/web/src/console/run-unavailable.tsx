import { Link } from '@tanstack/react-router';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { errorCode } from '../api/errors.ts';
import { buttonClass } from '../ui/button.tsx';
import { EmptyState, ErrorState } from '../ui/states.tsx';
import { useT } from './locales/index.ts';

/** With no error, the run is not there. */
export function RunUnavailable({ error }: { error?: unknown }): ReactNode {
  const t = useT();
  const back = (
    <Link to="/runs" activeOptions={{ exact: true }} className={buttonClass()}>
      {t('backToRuns')}
    </Link>
  );
  return error && errorCode(error) !== 'NOT_FOUND' ? (
    <ErrorState className="h-full" error={error} onRetry={() => location.reload()}>
      {back}
    </ErrorState>
  ) : (
    <EmptyState
      className="h-full"
      icon={SearchX}
      tone="neutral"
      title={t('noSuchRun')}
      description={t('noSuchRunHelp')}
    >
      {back}
    </EmptyState>
  );
}
