import { useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { Ban, Download, Pause, Play, RotateCw, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCan } from '../accounts/session.ts';
import { api } from '../api/client.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { Menu, MenuItem } from '../ui/menu.tsx';
import { toastError } from '../ui/toast.tsx';
import { type Batch, rowCount } from './batch.ts';
import { useT } from './locales/index.ts';

/** The browser saves the stream itself, so the results are never held in the page. */
function download(id: string, format: string): void {
  const href = `/api/v1/batches/${encodeURIComponent(id)}/results?format=${format}`;
  Object.assign(document.createElement('a'), { href, download: '' }).click();
}

export function BatchActions({ batch: { id, status, counts, endedAt } }: { batch: Batch }): ReactNode {
  const t = useT();
  const navigate = useNavigate();
  const [asking, setAsking] = useState<'cancel' | 'delete'>();
  const { mutate: act, isPending } = useMutation({
    mutationFn: (action: () => Promise<unknown>) => action(),
    onError: toastError,
    onSettled: () => setAsking(undefined),
  });
  const { batches } = api;
  const retry = (rows: 'FAILED' | 'CANCELED'): void => act(() => batches.retry.mutate({ id, rows: [rows] }));
  const confirmed = {
    cancel: () => batches.cancel.mutate({ id }),
    delete: () => batches.remove.mutate({ id }).then(() => navigate({ to: '/batches' })),
  };
  const mayAct = useCan('operator') && status !== 'CANCELING';
  const mayDelete = useCan('admin') && endedAt !== null;

  return (
    <>
      {mayAct && counts.FAILED > 0 && (
        <Button variant="primary" icon={RotateCw} onClick={() => retry('FAILED')}>
          {t('retry', rowCount(counts.FAILED))}
        </Button>
      )}
      {mayAct && counts.CANCELED > 0 && (
        <Button icon={Play} onClick={() => retry('CANCELED')}>
          {t('runCanceled', rowCount(counts.CANCELED))}
        </Button>
      )}
      {mayAct && endedAt === null && (
        <>
          <Button
            icon={status === 'PAUSED' ? Play : Pause}
            onClick={() => act(() => batches[status === 'PAUSED' ? 'resume' : 'pause'].mutate({ id }))}
          >
            {t(status === 'PAUSED' ? 'resume' : 'pause')}
          </Button>
          <Button icon={Ban} onClick={() => setAsking('cancel')}>
            {t('cancel')}
          </Button>
        </>
      )}
      <Menu trigger={<Button icon={Download}>{t('export')}</Button>}>
        {(['csv', 'jsonl'] as const).map((format) => (
          <MenuItem key={format} onSelect={() => download(id, format)}>
            {t(`export.${format}`)}
          </MenuItem>
        ))}
      </Menu>
      {mayDelete && <IconButton icon={Trash2} label={t('delete')} onClick={() => setAsking('delete')} />}
      {asking && (
        <ConfirmDialog
          danger
          title={t(`${asking}Title`)}
          description={t(`${asking}Help`)}
          action={t(asking)}
          dismissal={t('keep')}
          sending={{ isPending }}
          onSubmit={() => act(confirmed[asking])}
          onClose={() => setAsking(undefined)}
        />
      )}
    </>
  );
}
