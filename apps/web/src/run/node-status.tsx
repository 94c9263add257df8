import type { NodeState } from '@weir/core';
import { Recycle } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../ui/badge.tsx';
import { StatusBadge } from '../ui/status-badge.tsx';
import { useT } from './locales/index.ts';
import { isAtWork, progressText } from './progress.ts';
import { DryRunBadge } from './run-status.tsx';
import type { RunView } from './run-view.ts';
import { useNow } from './use-now.ts';

/** A node's status with its progress. Its parent follows the node's changes. */
export function NodeStatusLine({ run, state }: { run: RunView; state: NodeState }): ReactNode {
  const t = useT();
  const words = progressText(run, state, useNow(run, isAtWork(state)));
  const reused =
    state.reused || (state.status === 'COMPLETED' && state.items?.[0] && state.items.every((item) => item.reused));
  return (
    <span className="flex gap-1">
      {reused && (
        <Badge tone="accent" icon={Recycle}>
          {t('reused')}
        </Badge>
      )}
      {run.facts.dryRun && state.node.kind.startsWith('AI_') && state.status === 'COMPLETED' && !reused && (
        <DryRunBadge />
      )}
      <StatusBadge status={state.status}>
        {words && <span className="font-normal tabular-nums">· {words}</span>}
      </StatusBadge>
    </span>
  );
}

/** Completed items in green and failed ones in red, with the numbers in words. */
export function ItemProgress({ state: { items = [], itemsCompleted, itemsFailed } }: { state: NodeState }): ReactNode {
  const t = useT();
  const width = (count: number): { width: string } => ({ width: `${(100 * count) / (items.length || 1)}%` });
  return (
    <div className="flex items-center gap-2">
      <div
        role="progressbar"
        aria-label={t('items')}
        aria-valuemax={items.length}
        aria-valuenow={itemsCompleted + itemsFailed}
        className="flex h-1.5 flex-1 overflow-hidden rounded-full bg-line"
      >
        <span className="bg-ok" style={width(itemsCompleted)} />
        <span className="bg-danger" style={width(itemsFailed)} />
      </div>
      {itemsFailed > 0 && <span className="text-danger">{t('itemsFailed', { count: itemsFailed })}</span>}
    </div>
  );
}
