import type { ReactNode } from 'react';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { errorMessage } from '../ui/error-message.ts';
import { useT as useUiT } from '../ui/locales/index.ts';
import { Notice } from '../ui/states.tsx';

interface FormDialogProps {
  title: string;
  description?: string;
  /** The label of the button that sends it. */
  action: string;
  danger?: boolean;
  /** The state of the mutation that `onSubmit` starts. */
  sending: { isPending: boolean; error: unknown };
  onSubmit: () => void;
  onClose: () => void;
  children?: ReactNode;
}

/** A dialog that asks for one change, and stays open to show why it was refused. */
export function FormDialog({ action, danger, sending, children, ...dialog }: FormDialogProps): ReactNode {
  const footer = (
    <>
      <Button onClick={dialog.onClose}>{useUiT()('cancel')}</Button>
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
