import { Link } from '@tanstack/react-router';
import clsx from 'clsx';
import { type ReactNode, useEffect, useState } from 'react';
import { useCan } from '../../accounts/session.ts';
import { wholeSeconds } from '../../run/progress.ts';
import { Badge } from '../../ui/badge.tsx';
import { IconButton } from '../../ui/button.tsx';
import { formatCost, formatDuration } from '../../ui/format.ts';
import { RelativeTime } from '../../ui/relative-time.tsx';
import { Checkbox } from '../../ui/toggle.tsx';
import { useT } from '../locales/index.ts';
import { DryBadge, type ListedRun, ListedStatus, QueueNote, RunLink, shortId } from '../run-labels.tsx';
import { ACTIONS, type ActionName } from './actions.ts';

const ROW_ACTIONS = ['cancel', 'retry', 'dismiss'] as const;

function Running({ since }: { since: number }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return wholeSeconds(Math.max(now - since, 0));
}

/** The one thing most worth knowing about a run, beside its state. */
function Note({ run }: { run: ListedRun }): ReactNode {
  const t = useT();
  const { status, approvals, error, retriedAs, retryOf, startedBy, batchId } = run;
  if (status === 'QUEUED' || status === 'ACCEPTED') return <QueueNote run={run} />;
  if (status === 'RUNNING' && approvals > 0) {
    return <span className="text-warn">{t('waitsForApproval', { count: approvals })}</span>;
  }
  const related = retriedAs ?? (error ? null : retryOf);
  const failure = error && [error.node, error.message].filter(Boolean).join(': ');
  return (
    <>
      {related && (
        <>
          {t(retriedAs ? 'retriedAs' : 'retryOf')} <RunLink id={related} /> ·{' '}
        </>
      )}
      {failure ? (
        <span className={clsx(!retriedAs && !run.dismissedBy && 'text-danger')}>{failure}</span>
      ) : (
        t(batchId ? 'inBatchBy' : 'startedBy', { by: startedBy })
      )}
    </>
  );
}

interface RunRowProps {
  run: ListedRun;
  selected: boolean;
  busy: boolean;
  onSelect: (selected: boolean) => void;
  onAct: (name: ActionName) => void;
}

export function RunRow({ run, selected, busy, onSelect, onAct }: RunRowProps): ReactNode {
  const t = useT();
  const mayAct = useCan('operator');
  const { id, workflowName, version, dryRun, createdAt, startedAt, endedAt, costUsd, calls } = run;
  return (
    <tr data-run={id} className={clsx('relative', selected && 'bg-accent-soft/50!')}>
      <td className="pr-0!">
        <Checkbox
          aria-label={t('selectRun', { id: shortId(id) })}
          className="relative z-10 -m-2 p-2 align-middle"
          checked={selected}
          onCheckedChange={onSelect}
        />
      </td>
      <td>
        <ListedStatus run={run} />
      </td>
      <td>
        <div className="flex items-center gap-1.5">
          {/* The link covers its row. */}
          <Link
            to="/runs/$runId"
            params={{ runId: id }}
            className="truncate rounded-sm font-medium after:absolute after:inset-0"
          >
            {workflowName || t('untitled')}
          </Link>
          {version !== null && <Badge>{t('version', { version })}</Badge>}
          {dryRun && <DryBadge />}
        </div>
        <div className="truncate text-xs text-muted">
          <Note run={run} />
        </div>
      </td>
      <td className="font-mono text-xs text-muted">{shortId(id)}</td>
      <td className="text-muted">
        <span className="relative">
          <RelativeTime at={createdAt} />
        </span>
      </td>
      <td className="text-right whitespace-nowrap text-muted tabular-nums">
        {startedAt === null ? (
          '–'
        ) : endedAt === null ? (
          <Running since={startedAt} />
        ) : (
          formatDuration(endedAt - startedAt)
        )}
      </td>
      <td className="text-right text-muted tabular-nums">
        {costUsd !== null ? formatCost(costUsd) : calls > 0 && endedAt !== null ? t('costUnknown') : '–'}
      </td>
      <td className="pl-0!">
        <div className="flex justify-end">
          {ROW_ACTIONS.filter((name) => mayAct && ACTIONS[name].appliesTo(run)).map((name) => (
            <IconButton
              key={name}
              size="sm"
              className="relative"
              icon={ACTIONS[name].icon}
              label={t(`row.${name}`)}
              disabled={busy}
              onClick={() => onAct(name)}
            />
          ))}
        </div>
      </td>
    </tr>
  );
}
