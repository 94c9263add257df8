import { type ErrorComponentProps, Link } from '@tanstack/react-router';
import { Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { buttonClass } from '../ui/button.tsx';
import { EmptyState, ErrorState, Spinner } from '../ui/states.tsx';
import { useT } from './locales/index.ts';

export const PageLoading = (): ReactNode => <Spinner />;

export function PageCrashed({ error }: ErrorComponentProps): ReactNode {
  return <ErrorState className="h-full" error={error} onRetry={() => location.reload()} />;
}

export function PageNotFound(): ReactNode {
  const t = useT();
  return (
    <EmptyState className="h-full" icon={Compass} title={t('notFound')} description={t('notFoundHelp')}>
      <Link to="/" className={buttonClass()}>
        {t('backHome')}
      </Link>
    </EmptyState>
  );
}
