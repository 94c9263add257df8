import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Role } from '../../../api/src/accounts/actor.ts';
import { type Outputs, queryClient, trpc } from '../api/client.ts';
import { Button } from '../ui/button.tsx';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { formatTime } from '../ui/format.ts';
import { Table } from '../ui/table.tsx';
import { toastError } from '../ui/toast.tsx';
import { RoleField, TextField } from './fields.tsx';
import { useT } from './locales/index.ts';
import { LinkDialog } from './secret-dialog.tsx';

const onSettled = (): Promise<void> => queryClient.invalidateQueries(trpc.people.list.queryFilter());

export function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useT();
  const [note, setNote] = useState('');
  const [role, setRole] = useState<Role>('viewer');
  const invite = useMutation(trpc.people.invite.mutationOptions({ onSettled }));
  if (invite.data) {
    return (
      <LinkDialog title={t('invitationReady')} description={t('invitationHelp')} link={invite.data} onClose={onClose} />
    );
  }
  return (
    <ConfirmDialog
      title={t('invite')}
      description={t('inviteHelp')}
      action={t('createLink')}
      sending={invite}
      onSubmit={() => invite.mutate({ role, note })}
      onClose={onClose}
    >
      <TextField
        label={t('invitee')}
        hint={t('inviteeHint')}
        required={false}
        maxLength={100}
        value={note}
        onChange={setNote}
      />
      <RoleField value={role} onChange={setRole} />
    </ConfirmDialog>
  );
}

export function Invitations({ invitations }: Pick<Outputs['people']['list'], 'invitations'>): ReactNode {
  const t = useT();
  const withdraw = useMutation(trpc.people.withdrawInvitation.mutationOptions({ onSettled, onError: toastError }));
  return (
    <section className="flex flex-col gap-2">
      <h2 className="font-semibold">{t('invitations')}</h2>
      <Table className="table-fixed">
        <thead>
          <tr>
            <th>{t('invitee')}</th>
            <th className="w-32">{t('role')}</th>
            <th className="w-56">{t('expires')}</th>
            <th className="w-28">
              <span className="sr-only">{t('actions')}</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {invitations.map(({ id, note, role, expiresAt }) => (
            <tr key={id}>
              <td className="truncate">{note || '—'}</td>
              <td>{t(`role.${role}`)}</td>
              <td className="text-muted">{formatTime(expiresAt)}</td>
              <td className="text-right">
                <Button size="sm" onClick={() => withdraw.mutate({ id })}>
                  {t('withdraw')}
                </Button>
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </section>
  );
}
