import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { Plus, Rows3 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCan } from '../accounts/session.ts';
import { trpc } from '../api/client.ts';
import { buttonClass } from '../ui/button.tsx';
import { formatCost, formatNumber } from '../ui/format.ts';
import { Page } from '../ui/page.tsx';
import { RelativeTime } from '../ui/relative-time.tsx';
import { EmptyState, ErrorState, Spinner } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import type { Batch } from './batch.ts';
import { BatchStatus, ProgressBar } from './batch-status.tsx';
import { useT } from './locales/index.ts';
import { Pager } from './pager.tsx';

const REFRESH_MS = 1500;

function BatchTable({ batches }: { batches: Batch[] }): ReactNode {
  const t = useT();
  return (
    <Table className="table-fixed">
      <thead>
        <tr>
          <th>{t('file')}</th>
          <th className="w-52">{t('status')}</th>
          <th className="w-56">{t('progress')}</th>
          <th className="w-24 text-right">{t('cost')}</th>
          <th className="w-36 pl-8">{t('started')}</th>
        </tr>
      </thead>
      <tbody>
        {batches.map((batch) => (
          <tr key={batch.id} className="relative">
            <td className="truncate text-muted">
              {/* The link covers its row. */}
              <Link
                to="/batches/$batchId"
                params={{ batchId: batch.id }}
                className="mr-3 rounded-sm font-medium text-ink after:absolute after:inset-0"
              >
                {batch.fileName}
              </Link>
              {batch.workflowName}
            </td>
            <td>
              <BatchStatus batch={batch} />
            </td>
            <td>
              <div className="flex items-center gap-3 text-xs whitespace-nowrap text-muted tabular-nums">
                <ProgressBar batch={batch} className="h-1.5 w-20 shrink-0" />
                {formatNumber(batch.ended)} / {formatNumber(batch.total)}
              </div>
            </td>
            <td className="text-right text-muted tabular-nums">
              {batch.costUsd === null ? '–' : formatCost(batch.costUsd)}
            </td>
            <td className="pl-8 text-muted">
              <RelativeTime at={batch.createdAt} />
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

export function BatchesPage(): ReactNode {
  const t = useT();
  const [trail, setTrail] = useState<string[]>([]);
  const { data, error, refetch } = useQuery(
    trpc.batches.list.queryOptions(
      { before: trail.at(-1) },
      { refetchInterval: REFRESH_MS, placeholderData: keepPreviousData },
    ),
  );
  const create = useCan('operator') && (
    <Link to="/batches/new" className={buttonClass({ variant: 'primary' })}>
      <Plus />
      {t('new')}
    </Link>
  );
  return (
    <Page title={t('title')} description={t('description')} actions={create}>
      {!data && (error ? <ErrorState error={error} onRetry={refetch} /> : <Spinner />)}
      {data?.batches.length === 0 && (
        <EmptyState icon={Rows3} title={t('empty')} description={t('emptyHelp')} className="card" />
      )}
      {data?.batches[0] && <BatchTable batches={data.batches} />}
      <Pager trail={trail} next={data?.hasMore ? data.batches.at(-1)?.id : undefined} onChange={setTrail} />
    </Page>
  );
}
