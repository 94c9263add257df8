import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../ui/badge.tsx';
import { StatusBadge } from '../ui/status-badge.tsx';
import { useT } from './locales/index.ts';
import { useRunValue } from './run-store.ts';
import { type RunView, WHOLE_RUN } from './run-view.ts';

export function DryRunBadge(): ReactNode {
  return (
    <Badge tone="violet" icon={FlaskConical}>
      {useT()('dryRun')}
    </Badge>
  );
}

/** A run's status, which never shows without saying that the run is dry. */
export function RunStatus({ run }: { run: RunView }): ReactNode {
  const status = useRunValue(run, WHOLE_RUN, ({ state }) => (state.approvals > 0 ? 'WAITING' : state.status));
  return (
    <span className="flex shrink-0 gap-1">
      {run.facts.dryRun && <DryRunBadge />}
      <StatusBadge status={status ?? 'ACCEPTED'} />
    </span>
  );
}
