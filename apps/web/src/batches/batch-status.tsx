import clsx from 'clsx';
import { Ban, FlaskConical, Pause } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../ui/badge.tsx';
import { StatusBadge } from '../ui/status-badge.tsx';
import type { Batch } from './batch.ts';
import { useT } from './locales/index.ts';

export function BatchStatus({ batch }: { batch: Batch }): ReactNode {
  const t = useT();
  const { status, counts, total, dryRun } = batch;
  const onlyWaits = status === 'RUNNING' && counts.WAITING > 0 && batch.ended + counts.WAITING === total;
  return (
    <span className="inline-flex gap-1.5">
      {status === 'PAUSED' || status === 'CANCELING' ? (
        <Badge icon={status === 'PAUSED' ? Pause : Ban}>{t(status)}</Badge>
      ) : (
        <StatusBadge status={onlyWaits ? 'WAITING' : status} />
      )}
      {dryRun && (
        <Badge tone="violet" icon={FlaskConical}>
          {t('dryRun')}
        </Badge>
      )}
    </span>
  );
}

const SEGMENTS = [
  ['COMPLETED', 'bg-ok'],
  ['FAILED', 'bg-danger'],
  ['SKIPPED', 'bg-faint'],
  ['CANCELED', 'bg-faint'],
  ['WAITING', 'bg-warn'],
  ['RUNNING', 'bg-info/50'],
] as const;

export function ProgressBar({ batch, className }: { batch: Batch; className?: string }): ReactNode {
  return (
    <div
      role="progressbar"
      aria-label={useT()('progress')}
      aria-valuemax={batch.total}
      aria-valuenow={batch.ended}
      className={clsx('flex overflow-hidden rounded-full bg-line', className)}
    >
      {SEGMENTS.map(([status, color]) => (
        <div
          key={status}
          // One failure among thousands must still show.
          className={clsx(color, batch.counts[status] > 0 && 'min-w-1')}
          style={{ width: `${(100 * batch.counts[status]) / batch.total}%` }}
        />
      ))}
    </div>
  );
}
