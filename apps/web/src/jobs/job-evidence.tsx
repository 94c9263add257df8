import type { ReactNode } from 'react';
import { formatTime } from '../ui/format.ts';
import { Notice } from '../ui/states.tsx';
import { StatusBadge } from '../ui/status-badge.tsx';
import { Evidence, ExchangeView } from './exchange-view.tsx';
import { Cost, Elapsed, type Job, Usage } from './figures.tsx';
import { useT } from './locales/index.ts';

function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0">
      <dt className="text-xs text-muted">{label}</dt>
      <dd className="wrap-anywhere tabular-nums">{children}</dd>
    </div>
  );
}

/** All that is known of one provider call. It fits a side panel, and spreads out where there is room. */
export function JobEvidence({ job }: { job: Job }): ReactNode {
  const t = useT();
  const pid = job.exchanges.find((exchange) => exchange.kind === 'command')?.pid;
  return (
    <div className="@container flex min-w-0 flex-col gap-3">
      <dl className="grid grid-cols-2 gap-x-4 gap-y-2 @2xl:grid-cols-3">
        <Fact label={t('status')}>
          <StatusBadge status={job.status} />
        </Fact>
        <Fact label={t('model')}>{job.model}</Fact>
        <Fact label={t('started')}>{formatTime(job.createdAt)}</Fact>
        <Fact label={t('elapsed')}>
          <Elapsed job={job} />
        </Fact>
        <Fact label={t('usage')}>
          <Usage job={job} />
        </Fact>
        <Fact label={t('cost')}>
          <Cost job={job} />
        </Fact>
        {pid !== undefined && <Fact label={t('pid')}>{pid}</Fact>}
        {job.handle && <Fact label={t('task')}>{job.handle.id}</Fact>}
      </dl>
      {job.error && (
        <Notice tone="danger">
          <b className="font-semibold">{job.error.code}</b> {job.error.message}
        </Notice>
      )}
      <div className="grid gap-3 empty:hidden @2xl:grid-cols-2">
        <Evidence title={t('prompt')} text={job.prompt} />
        <Evidence title={t('reply')} text={job.reply} />
      </div>
      {job.exchanges.length === 0 ? (
        <p className="text-muted">{t('noRequests')}</p>
      ) : (
        <ol aria-label={t('requests')} className="flex flex-col gap-1 border-t pt-2">
          {job.exchanges.map((exchange, index) => (
            <ExchangeView key={index} exchange={exchange} startsOpen={index === 0} />
          ))}
        </ol>
      )}
    </div>
  );
}
