import { Link } from '@tanstack/react-router';
import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Outputs } from '../api/client.ts';
import { Badge } from '../ui/badge.tsx';
import { StatusBadge } from '../ui/status-badge.tsx';
import { useT } from './locales/index.ts';

export type ListedRun = Outputs['runs']['list']['runs'][number];

/** An id begins with its time, so only its end tells runs apart. */
export const shortId = (id: string): string => id.slice(-8);

export function RunLink({ id }: { id: string }): ReactNode {
  return (
    <Link to="/runs/$runId" params={{ runId: id }} title={id} className="link relative font-mono text-xs">
      {shortId(id)}
    </Link>
  );
}

export function ListedStatus({ run }: { run: ListedRun }): ReactNode {
  return <StatusBadge status={run.status === 'RUNNING' && run.approvals > 0 ? 'WAITING' : run.status} />;
}

export function DryBadge(): ReactNode {
  return (
    <Badge tone="violet" icon={FlaskConical}>
      {useT()('dryRun')}
    </Badge>
  );
}

/** What a run that has not begun waits for. */
export function QueueNote({ run: { status, queuedBefore } }: { run: ListedRun }): ReactNode {
  const t = useT();
  if (status === 'ACCEPTED') return t('waitsToStart');
  return queuedBefore ? t('waitsForPlace', { count: queuedBefore }) : t('oldestQueued');
}
