import { type ReactNode, useRef, useState } from 'react';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { toast, toastError } from '../../ui/toast.tsx';
import { useT } from '../locales/index.ts';
import { shortId } from '../run-labels.tsx';
import { refreshRuns } from '../use-live-refresh.ts';
import { ACTIONS, type ActionName, act, type Outcome, type Target } from './actions.ts';

interface Request {
  name: ActionName;
  target: Target;
}

const countOf = ({ name, target }: Request): number | undefined =>
  'runs' in target ? target.runs.filter(ACTIONS[name].appliesTo).length : undefined;

/** Carries out an action on runs. It asks first where that deletes, or reaches more than one run. */
export function useAction(onDone: (name: ActionName) => void): {
  request(name: ActionName, target: Target): void;
  busy: boolean;
  dialog: ReactNode;
} {
  const t = useT();
  const [asked, setAsked] = useState<Request>();
  const [progress, setProgress] = useState<number>();
  const isStopped = useRef(false);
  const busy = progress !== undefined;

  async function carryOut({ name, target }: Request): Promise<void> {
    let done = 0;
    const refused: Outcome['refused'] = [];
    isStopped.current = false;
    setProgress(0);
    try {
      for await (const outcome of act(name, target)) {
        done += outcome.done.length;
        refused.push(...outcome.refused);
        setProgress(done);
        if (isStopped.current) break;
      }
      if (done + refused.length === 0) toast(t('nothingToDo'));
    } catch (error) {
      toastError(error);
    }
    const [first] = refused;
    if (first) toastError(t('refused', { count: refused.length, id: shortId(first.id), why: first.message }));
    if (done > 0) {
      toast(t(`done.${name}`, { count: done }));
      onDone(name);
    }
    await refreshRuns();
    setProgress(undefined);
    setAsked(undefined);
  }

  function close(): void {
    isStopped.current = true;
    if (!busy) setAsked(undefined);
  }

  const count = asked && countOf(asked);
  const dialog = asked && (
    <ConfirmDialog
      danger={['cancel', 'delete'].includes(asked.name)}
      title={count === undefined ? t(`askAll.${asked.name}`) : t(`ask.${asked.name}`, { count })}
      description={t(`effect.${asked.name}`)}
      action={t(`confirm.${asked.name}`)}
      dismissal={t(busy ? 'stop' : 'back')}
      sending={{ isPending: busy }}
      progress={progress ? t(`done.${asked.name}`, { count: progress }) : ''}
      onSubmit={() => carryOut(asked)}
      onClose={close}
    />
  );

  function request(name: ActionName, target: Target): void {
    if (name !== 'delete' && countOf({ name, target }) === 1) void carryOut({ name, target });
    else setAsked({ name, target });
  }
  return { request, busy, dialog };
}
