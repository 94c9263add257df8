import { useQuery } from '@tanstack/react-query';
import { Link, useParams } from '@tanstack/react-router';
import clsx from 'clsx';
import { type ReactNode, useEffect, useState } from 'react';
import { api, queryClient, trpc } from '../api/client.ts';
import { formatCost, formatDuration, formatNumber } from '../ui/format.ts';
import { Page } from '../ui/page.tsx';
import { RelativeTime } from '../ui/relative-time.tsx';
import { ErrorState, Notice, Spinner } from '../ui/states.tsx';
import { useStatusLabel } from '../ui/status-badge.tsx';
import { Tab, TabList, TabPanel, Tabs } from '../ui/tabs.tsx';
import type { Batch, RowStatus } from './batch.ts';
import { BatchActions } from './batch-actions.tsx';
import { BatchStatus, ProgressBar } from './batch-status.tsx';
import { useT } from './locales/index.ts';
import { RowTable } from './row-table.tsx';

const FILTERS: RowStatus[] = ['COMPLETED', 'FAILED', 'WAITING', 'RUNNING', 'PENDING', 'CANCELED', 'SKIPPED'];

function Figure({
  label,
  className,
  children,
}: {
  label: string;
  className?: string | false;
  children: ReactNode;
}): ReactNode {
  return (
    <div>
      <dt className="text-xs text-muted">{label}</dt>
      <dd className={clsx('text-lg font-semibold tabular-nums', className)}>{children}</dd>
    </div>
  );
}

function Progress({ batch }: { batch: Batch }): ReactNode {
  const t = useT();
  const { counts, costUsd, timeLeftMs, createdAt, endedAt } = batch;
  const timeMs = endedAt === null ? timeLeftMs && Math.ceil(timeLeftMs / 1000) * 1000 : endedAt - createdAt;
  const unknown = (
    <span className="font-normal text-muted" title={t('unknown')}>
      –
    </span>
  );
  return (
    <section aria-label={t('progress')} className="card flex flex-col gap-3 p-4">
      <div className="flex items-center justify-between">
        <span role="status">
          <BatchStatus batch={batch} />
        </span>
        <span className="text-muted tabular-nums">
          {t('ofRows', { ended: formatNumber(batch.ended), total: formatNumber(batch.total) })}
        </span>
      </div>
      <ProgressBar batch={batch} className="h-2" />
      <dl className="grid grid-cols-5 gap-4">
        <Figure label={t('completed')}>{formatNumber(counts.COMPLETED)}</Figure>
        <Figure label={t('failed')} className={counts.FAILED > 0 && 'text-danger'}>
          {formatNumber(counts.FAILED)}
        </Figure>
        <Figure label={t('waiting')} className={counts.WAITING > 0 && 'text-warn'}>
          {formatNumber(counts.WAITING)}
        </Figure>
        <Figure label={t('cost')}>{costUsd === null ? unknown : formatCost(costUsd)}</Figure>
        <Figure label={t(endedAt === null ? 'timeLeft' : 'took')}>{timeMs ? formatDuration(timeMs) : unknown}</Figure>
      </dl>
    </section>
  );
}

function Rows({ batch }: { batch: Batch }): ReactNode {
  const t = useT();
  const statusLabel = useStatusLabel();
  const [filter, setFilter] = useState<RowStatus | 'all'>('all');
  const tab = (value: string, label: string, count: number): ReactNode => (
    <Tab key={value} value={value}>
      {label} <span className="text-xs font-normal text-muted tabular-nums">{formatNumber(count)}</span>
    </Tab>
  );
  return (
    <Tabs value={filter} onValueChange={(value) => setFilter(value as typeof filter)}>
      <TabList aria-label={t('filter')}>
        {tab('all', t('allRows'), batch.total)}
        {FILTERS.filter((status) => batch.counts[status] > 0 || status === filter).map((status) =>
          tab(status, statusLabel(status), batch.counts[status]),
        )}
      </TabList>
      <TabPanel key={filter} value={filter} className="mt-3 flex flex-col gap-3">
        <RowTable batch={batch} status={filter === 'all' ? undefined : filter} />
      </TabPanel>
    </Tabs>
  );
}

function Origin({ batch: { workflowId, workflowName, version, startedBy, createdAt } }: { batch: Batch }): ReactNode {
  const t = useT();
  return (
    <>
      {workflowId ? (
        <Link to="/workflows/$workflowId" params={{ workflowId }} className="link">
          {workflowName}
        </Link>
      ) : (
        workflowName
      )}
      {workflowId && ` · ${version ? t('versionNumber', { version }) : t('draft')}`} · {startedBy} ·{' '}
      <RelativeTime at={createdAt} />
    </>
  );
}

export function BatchPage(): ReactNode {
  const t = useT();
  const { batchId: id } = useParams({ from: '/batches/$batchId' });
  const { data: batch, error, refetch } = useQuery(trpc.batches.get.queryOptions({ id }));
  useEffect(() => {
    const query = trpc.batches.get.queryOptions({ id });
    const onData = async (now: Batch): Promise<void> => {
      // An answer that is still on its way is older.
      await queryClient.cancelQueries(query);
      queryClient.setQueryData(query.queryKey, now);
    };
    return api.batches.watch.subscribe({ id }, { onData }).unsubscribe;
  }, [id]);

  const back = (
    <Link to="/batches" className="link">
      {t('title')}
    </Link>
  );
  if (!batch) {
    return (
      <Page title={t('title')} breadcrumb={back}>
        {error ? <ErrorState error={error} onRetry={refetch} /> : <Spinner />}
      </Page>
    );
  }
  return (
    <Page
      title={batch.fileName}
      breadcrumb={back}
      description={<Origin batch={batch} />}
      actions={<BatchActions batch={batch} />}
    >
      {batch.dryRun && <Notice>{t('dryRunNote')}</Notice>}
      {batch.status === 'PAUSED' && batch.counts.RUNNING > 0 && <Notice>{t('pausing')}</Notice>}
      <Progress batch={batch} />
      <Rows key={id} batch={batch} />
    </Page>
  );
}
