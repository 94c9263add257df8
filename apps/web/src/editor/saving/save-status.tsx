import { useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import clsx from 'clsx';
import { Check, CloudOff, RefreshCw, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { errorMessage } from '../../ui/error-message.ts';
import { Notice } from '../../ui/states.tsx';
import { toastError } from '../../ui/toast.tsx';
import { currentWorkflow } from '../document/document-store.ts';
import { createCopy } from '../files/create-workflow.ts';
import { useT } from '../locales/index.ts';
import { dropUnsaved, revertToServer, useSaveState } from './session.ts';

const LOOKS = {
  saved: [Check, 'text-muted'],
  saving: [RefreshCw, 'text-muted'],
  retrying: [CloudOff, 'text-warn'],
  conflict: [TriangleAlert, 'text-warn'],
  refused: [TriangleAlert, 'text-danger'],
} as const;

export function SaveStatus(): ReactNode {
  const t = useT();
  const { status, error, backedUp } = useSaveState();
  const [Icon, color] = LOOKS[status];
  return (
    <span
      role="status"
      aria-label={t('save.state')}
      title={error ? errorMessage(error) : undefined}
      className={clsx('flex shrink-0 items-center gap-1 text-xs', color)}
    >
      <Icon className="size-3.5" />
      {t(status === 'retrying' && !backedUp ? 'save.refused' : `save.${status}`)}
    </span>
  );
}

/** Shown while the server will not take the edits, with the ways out. */
export function SaveTrouble(): ReactNode {
  const t = useT();
  const navigate = useNavigate();
  const { status, error } = useSaveState();
  const saveCopy = useMutation({
    mutationFn: () => createCopy(currentWorkflow()),
    onError: toastError,
    onSuccess(workflowId) {
      dropUnsaved();
      return navigate({ to: '/workflows/$workflowId', params: { workflowId } });
    },
  });
  if (status !== 'conflict' && status !== 'refused') return null;
  const actions = (
    <>
      <Button size="sm" busy={saveCopy.isPending} onClick={() => saveCopy.mutate()}>
        {t('save.keepCopy')}
      </Button>
      <Button size="sm" onClick={() => revertToServer().catch(toastError)}>
        {t(status === 'conflict' ? 'save.loadNewer' : 'save.discard')}
      </Button>
    </>
  );
  return (
    <Notice tone="warn" actions={actions} className="rounded-none border-b">
      {status === 'conflict' ? t('save.conflictHelp') : t('save.refusedHelp', { cause: errorMessage(error) })}
    </Notice>
  );
}
