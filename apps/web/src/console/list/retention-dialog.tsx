import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { queryClient, trpc } from '../../api/client.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Field } from '../../ui/field.tsx';
import { Input } from '../../ui/input.tsx';
import { Notice } from '../../ui/states.tsx';
import { toast, toastError } from '../../ui/toast.tsx';
import { Switch } from '../../ui/toggle.tsx';
import { useT } from '../locales/index.ts';

const SUGGESTED_DAYS = 90;
const MAX_DAYS = 3650;

export function RetentionDialog({ saved, onClose }: { saved: number | null; onClose: () => void }): ReactNode {
  const t = useT();
  const [deletes, setDeletes] = useState(saved !== null);
  const [typed, setTyped] = useState(String(saved ?? SUGGESTED_DAYS));
  const days = Number(typed);
  const isValid = Number.isInteger(days) && days >= 1 && days <= MAX_DAYS;
  const { data: affected, isLoading } = useQuery(
    trpc.retention.countOlderThan.queryOptions({ days }, { enabled: deletes && isValid, gcTime: 0 }),
  );
  const save = useMutation(
    trpc.retention.set.mutationOptions({
      onError: toastError,
      onSuccess(policy) {
        queryClient.setQueryData(trpc.retention.get.queryKey(), policy);
        toast(policy.days === null ? t('keptForever') : t('keptFor', { count: policy.days }));
        onClose();
      },
    }),
  );
  return (
    <Dialog
      title={t('retention')}
      description={t('retentionHelp')}
      onClose={onClose}
      onSubmit={() => save.mutate({ days: deletes ? days : null })}
      footer={
        <>
          <Button onClick={onClose}>{t('cancel')}</Button>
          {/* Nobody should delete runs before being told how many. */}
          <Button type="submit" variant="primary" busy={save.isPending} disabled={deletes && (!isValid || isLoading)}>
            {t('save')}
          </Button>
        </>
      }
    >
      <Switch label={t('deleteOldRuns')} checked={deletes} onCheckedChange={setDeletes} />
      {deletes && (
        <Field label={t('daysToKeep')} error={!isValid && t('daysRule', { max: MAX_DAYS })}>
          <Input
            inputMode="numeric"
            className="max-w-28"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        </Field>
      )}
      {deletes && affected !== undefined && (
        <Notice tone={affected > 0 ? 'warn' : 'info'}>
          {affected > 0 ? t('deletedNow', { count: affected }) : t('noneThatOld')}
        </Notice>
      )}
    </Dialog>
  );
}
