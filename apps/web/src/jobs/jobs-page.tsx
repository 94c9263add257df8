import type { ReactNode } from 'react';
import { Page } from '../ui/page.tsx';
import { JobsTable } from './jobs-table.tsx';
import { useT } from './locales/index.ts';

export function JobsPage(): ReactNode {
  const t = useT();
  return (
    <Page title={t('title')} description={t('description')}>
      <JobsTable />
    </Page>
  );
}
