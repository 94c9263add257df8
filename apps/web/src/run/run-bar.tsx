import { useMutation } from '@tanstack/react-query';
import { ChevronDown, Eraser, FlaskConical, Play, Recycle, RotateCw, Square } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { trpc } from '../api/client.ts';
import { RunBatchItem } from '../batches/run-batch-item.tsx';
import { useDocument } from '../editor/document/document-store.ts';
import { select, useRunRequest } from '../editor/view-store.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../ui/menu.tsx';
import { toastError } from '../ui/toast.tsx';
import { clearRun, openRunTab, openSession, requestOrder, retryShown, useSession } from './editor/session.ts';
import { useT } from './locales/index.ts';
import { RunStatus } from './run-status.tsx';
import { useRunValue, useShownRun } from './run-store.ts';
import { WHOLE_RUN } from './run-view.ts';

const RunDialogs = lazy(() => import('./editor/run-dialogs.tsx'));

/**
 * Run, Dry run and Stop, at the right end of the editor's toolbar. Its buttons show the run form first. Shortcuts, the
 * command palette and an example's one-click dry run go straight ahead with the last values.
 */
export function RunBar(): ReactNode {
  const t = useT();
  const workflowId = useDocument(({ id }) => id);
  const run = useShownRun();
  const status = useRunValue(run, WHOLE_RUN, ({ state }) => state.status);
  const starting = useSession((session) => session.starting);
  const hasDialog = useSession(({ asking, refused }) => Boolean(asking ?? refused));
  const cancel = useMutation(trpc.runs.cancel.mutationOptions({ onError: toastError }));
  useEffect(() => openSession(workflowId), [workflowId]);
  useRunRequest((mode) => requestOrder({ dryRun: mode === 'dry' }));

  const live = run && !run.ended ? run : undefined;
  const ask = (dryRun: boolean): Promise<void> => requestOrder({ dryRun }, { ask: true });
  function showWholeRun(): void {
    select([]);
    openRunTab();
  }
  return (
    <>
      {run && (
        <button
          type="button"
          title={t('showRun')}
          className="-order-1 rounded-lg p-1.5 hover:bg-hover"
          onClick={showWholeRun}
        >
          <span role="status" aria-label={t('runStatus')}>
            <RunStatus run={run} />
          </span>
        </button>
      )}
      <Button icon={FlaskConical} busy={starting?.dryRun} onClick={() => ask(true)}>
        {t('dryRun')}
      </Button>
      <div className="flex gap-px">
        <Button
          variant={live ? 'danger' : 'primary'}
          icon={live ? Square : Play}
          busy={live ? cancel.isPending : starting?.dryRun === false}
          className="min-w-19 rounded-r-none"
          // The second half of a double click on Run must not land on Stop.
          onClick={({ detail }) => detail < 2 && (live ? cancel.mutate({ id: live.facts.id }) : ask(false))}
        >
          {t(live ? 'stop' : 'run')}
        </Button>
        <Menu
          trigger={
            <IconButton
              icon={ChevronDown}
              label={t('moreWays')}
              variant={live ? 'danger' : 'primary'}
              className="w-6! rounded-l-none"
            />
          }
        >
          {live && (
            <MenuItem icon={Play} onSelect={() => ask(false)}>
              {t('runAnother')}
            </MenuItem>
          )}
          <MenuItem icon={Recycle} disabled={!run?.ended} onSelect={() => retryShown()}>
            {t('runChanges')}
          </MenuItem>
          <MenuItem
            icon={RotateCw}
            disabled={status !== 'FAILED' && status !== 'CANCELED'}
            onSelect={() => retryShown()}
          >
            {t(status === 'CANCELED' ? 'resume' : 'retryFailed')}
          </MenuItem>
          <RunBatchItem workflowId={workflowId} draft />
          <MenuSeparator />
          <MenuItem icon={Eraser} disabled={!run?.ended} onSelect={clearRun}>
            {t('clear')}
          </MenuItem>
        </Menu>
      </div>
      {hasDialog && (
        <Suspense>
          <RunDialogs />
        </Suspense>
      )}
    </>
  );
}
