import { Link } from '@tanstack/react-router';
import { ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Page } from '../ui/page.tsx';
import { EmptyState, Spinner } from '../ui/states.tsx';
import { useT } from './locales/index.ts';
import { useRole } from './session.ts';

const SECTIONS = [
  { to: '/access', label: 'people' },
  { to: '/access/keys', label: 'keys' },
  { to: '/access/audit', label: 'audit' },
] as const;

/** The frame of the admins' three pages. */
export function AccessPage({ actions, children }: { actions?: ReactNode; children: ReactNode }): ReactNode {
  const t = useT();
  const role = useRole();
  if (!role) return <Spinner />;
  if (role !== 'admin') {
    return (
      <EmptyState className="h-full" icon={ShieldAlert} title={t('adminsOnly')} description={t('adminsOnlyHelp')} />
    );
  }
  return (
    <Page title={t('access')} description={t('accessHelp')} actions={actions}>
      <nav aria-label={t('access')} className="flex gap-4 border-b">
        {SECTIONS.map(({ to, label }) => (
          <Link
            key={to}
            to={to}
            activeOptions={{ exact: true }}
            className="-mb-px flex h-9 items-center border-b-2 border-transparent font-medium text-muted hover:text-ink aria-[current=page]:border-accent aria-[current=page]:text-ink"
          >
            {t(label)}
          </Link>
        ))}
      </nav>
      {children}
    </Page>
  );
}
