import { Link } from '@tanstack/react-router';
import { parseModelRef } from '@weir/core';
import type { ReactNode } from 'react';
import type { Outputs } from '../api/client.ts';
import { useCapabilityLabel } from '../connections/capabilities.tsx';
import { RelativeTime } from '../ui/relative-time.tsx';
import { StatusBadge } from '../ui/status-badge.tsx';
import { Cost, Elapsed, Usage, unitOf } from './figures.tsx';
import { useT } from './locales/index.ts';

export type ListedJob = Outputs['jobs']['list']['jobs'][number];

export function JobHeadings({ withRun }: { withRun: boolean }): ReactNode {
  const t = useT();
  return (
    <tr>
      <th className="w-32">{t('status')}</th>
      <th>{t('node')}</th>
      <th className="w-1/6">{t('model')}</th>
      <th className="w-32">{t('started')}</th>
      <th className="w-20 text-right">{t('elapsed')}</th>
      <th className="w-36 text-right">{t('usage')}</th>
      <th className="w-24 text-right">{t('cost')}</th>
      {withRun && <th>{t('run')}</th>}
    </tr>
  );
}

export function JobRow({ job, withRun, onOpen }: { job: ListedJob; withRun: boolean; onOpen: () => void }): ReactNode {
  const t = useT();
  const { connection, model } = parseModelRef(job.model);
  const kind = useCapabilityLabel()(job.capability);
  return (
    <tr className="relative tabular-nums">
      <td>
        <StatusBadge status={job.status} />
      </td>
      <td>
        {/* The button covers its row. */}
        <button
          type="button"
          title={job.error?.message}
          onClick={onOpen}
          className="block max-w-full truncate rounded-sm font-medium after:absolute after:inset-0"
        >
          {unitOf(job)}
        </button>
        <span className="block truncate text-xs text-muted">{kind}</span>
      </td>
      <td>
        <span className="block truncate">{model}</span>
        <span className="block truncate text-xs text-muted">{connection}</span>
      </td>
      <td className="truncate text-muted">
        <RelativeTime at={job.createdAt} />
      </td>
      <td className="text-right whitespace-nowrap">
        <Elapsed job={job} />
      </td>
      <td className="text-right">
        <Usage brief job={job} />
      </td>
      <td className="text-right">
        <Cost job={job} />
      </td>
      {withRun && (
        <td className="truncate">
          <Link to="/runs/$runId" params={{ runId: job.runId }} className="link relative">
            {job.workflowName || t('openRun')}
          </Link>
        </td>
      )}
    </tr>
  );
}
