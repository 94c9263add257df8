import { useMutation } from '@tanstack/react-query';
import { Link, useNavigate } from '@tanstack/react-router';
import { ArrowLeft, Ban, Columns2, Download, History, RotateCw, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCan } from '../../accounts/session.ts';
import { trpc } from '../../api/client.ts';
import type { RunActions } from '../../run/run-actions.ts';
import { RunStatus } from '../../run/run-status.tsx';
import { useRunValue } from '../../run/run-store.ts';
import { type RunView, WHOLE_RUN } from '../../run/run-view.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button, buttonClass, IconButton } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { StatusBadge } from '../../ui/status-badge.tsx';
import { toastError } from '../../ui/toast.tsx';
import { ChooseOtherRun } from '../compare/choose-other-run.tsx';
import { useAction } from '../list/use-action.tsx';
import { useT } from '../locales/index.ts';
import { DryBadge, type ListedRun, shortId } from '../run-labels.tsx';

interface RunHeaderProps {
  run: RunView;
  listed: ListedRun;
  actions: RunActions;
}

export function RunHeader({ run, listed, actions: { retry, busy } }: RunHeaderProps): ReactNode {
  const t = useT();
  const navigate = useNavigate();
  const { id, workflowName, version, status, dryRun } = listed;
  const [mayAct, isAdmin] = [useCan('operator'), useCan('admin')];
  const [choosesOther, setChoosesOther] = useState(false);
  const cancel = useMutation(trpc.runs.cancel.mutationOptions({ onError: toastError }));
  const removal = useAction(() => navigate({ to: '/runs' }));
  const ended = useRunValue(run, WHOLE_RUN, (view) => view.ended);
  const rewound = useRunValue(run, WHOLE_RUN, (view) => view.rewound);
  const hasEvents = useRunValue(run, WHOLE_RUN, (view) => view.events.length > 0);

  return (
    <header className="flex h-12 shrink-0 items-center gap-2 border-b px-2">
      <Link to="/runs" activeOptions={{ exact: true }} className={buttonClass({ variant: 'ghost' })}>
        <ArrowLeft />
        {t('runs')}
      </Link>
      <span className="mr-1 h-5 border-l" />
      <h1 className="truncate text-base font-semibold">{workflowName || t('untitled')}</h1>
      {version !== null && <Badge>{t('version', { version })}</Badge>}
      {hasEvents ? (
        <RunStatus run={run} />
      ) : (
        <>
          {dryRun && <DryBadge />}
          <StatusBadge status={status} />
        </>
      )}
      {rewound && (
        <Badge tone="accent" icon={History}>
          {t('replaying')}
        </Badge>
      )}
      <span className="ml-1 mr-auto flex items-center">
        <code title={id} className="text-xs text-muted">
          {shortId(id)}
        </code>
        <CopyButton text={id} label={t('copyId')} />
      </span>

      <Button variant="ghost" icon={Columns2} onClick={() => setChoosesOther(true)}>
        {t('compare')}
      </Button>
      <a href={`/api/v1/runs/${id}/report`} download className={buttonClass({ variant: 'ghost' })}>
        <Download />
        {t('report')}
      </a>
      {isAdmin && ended && (
        <IconButton
          icon={Trash2}
          label={t('row.delete')}
          onClick={() => removal.request('delete', { runs: [listed] })}
        />
      )}
      {mayAct && !ended && (
        <Button variant="danger" icon={Ban} busy={cancel.isPending} onClick={() => cancel.mutate({ id })}>
          {t('row.cancel')}
        </Button>
      )}
      {retry && (status === 'FAILED' || status === 'CANCELED') && (
        <Button
          variant={listed.retriedAs ? 'secondary' : 'primary'}
          icon={RotateCw}
          busy={busy}
          onClick={() => retry()}
        >
          {t('action.retry')}
        </Button>
      )}
      {choosesOther && <ChooseOtherRun run={listed} onClose={() => setChoosesOther(false)} />}
      {removal.dialog}
    </header>
  );
}
