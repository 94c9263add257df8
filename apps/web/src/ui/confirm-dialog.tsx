import type { ComponentProps, ReactNode } from 'react';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';
import { errorMessage } from './error-message.ts';
import { useT } from './locales/index.ts';
import { Notice } from './states.tsx';

interface ConfirmDialogProps
  extends Pick<ComponentProps<typeof Dialog>, 'title' | 'description' | 'onClose' | 'children'> {
  /** The label of the button that goes ahead. */
  action: string;
  /** The label of the button that backs out, where "Cancel" could be taken for the action. */
  dismissal?: string;
  danger?: boolean;
  /** The state of the mutation that `onSubmit` starts. Its error is shown in the dialog. */
  sending: { isPending: boolean; error?: unknown };
  /** How far a long action has come. */
  progress?: string;
  onSubmit: () => void;
}

/** Asks before one change. Its children are the fields that the change needs, if any. */
export function ConfirmDialog({
  action,
  dismissal,
  danger,
  sending,
  progress,
  children,
  ...dialog
}: ConfirmDialogProps): ReactNode {
  const t = useT();
  const footer = (
    <>
      {progress !== undefined && (
        <span role="status" className="mr-auto text-muted tabular-nums">
          {progress}
        </span>
      )}
      <Button onClick={dialog.onClose}>{dismissal ?? t('cancel')}</Button>
      <Button type="submit" variant={danger ? 'danger' : 'primary'} busy={sending.isPending}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog footer={footer} {...dialog}>
      {children}
      {sending.error ? <Notice tone="danger">{errorMessage(sending.error)}</Notice> : null}
    </Dialog>
  );
}
