import { useMutation } from '@tanstack/react-query';
import { Ellipsis, LockKeyhole, UserRoundX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Role } from '../../../api/src/accounts/actor.ts';
import { type Outputs, queryClient, trpc } from '../api/client.ts';
import { Badge } from '../ui/badge.tsx';
import { IconButton } from '../ui/button.tsx';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { Menu, MenuItem } from '../ui/menu.tsx';
import { RelativeTime } from '../ui/relative-time.tsx';
import { toastError } from '../ui/toast.tsx';
import { Avatar, useDisplayName } from './avatar.tsx';
import { RoleSelect } from './fields.tsx';
import { useT } from './locales/index.ts';
import { LinkDialog } from './secret-dialog.tsx';
import { useMe } from './session.ts';

interface PersonRowProps {
  person: Outputs['people']['list']['people'][number];
  isLastAdmin: boolean;
}

// The person may be the one who is signed in, and then any query's answer can change.
const onSuccess = (): Promise<void> => queryClient.invalidateQueries();

export function PersonRow({ person, isLastAdmin }: PersonRowProps): ReactNode {
  const t = useT();
  const { id } = person;
  const name = useDisplayName()(person);
  const isMe = useMe()?.id === id;
  const [removing, setRemoving] = useState(false);
  const [steppingDownTo, setSteppingDownTo] = useState<Role>();
  const setRole = useMutation(trpc.people.setRole.mutationOptions({ onSuccess }));
  const remove = useMutation(trpc.people.remove.mutationOptions({ onSuccess }));
  const reset = useMutation(trpc.people.resetPassword.mutationOptions({ onError: toastError }));

  return (
    <tr>
      <td>
        <div className="flex items-center gap-2.5">
          <Avatar name={name} />
          <span className="truncate font-medium">{name}</span>
          {isMe && <Badge>{t('you')}</Badge>}
        </div>
      </td>
      <td className="truncate text-muted">{person.email ?? '—'}</td>
      <td title={isLastAdmin ? t('lastAdmin') : undefined}>
        <RoleSelect
          aria-label={t('roleOf', { name })}
          value={setRole.isPending ? setRole.variables.role : person.role}
          disabled={isLastAdmin}
          onChange={(role) => (isMe ? setSteppingDownTo(role) : setRole.mutate({ id, role }, { onError: toastError }))}
        />
      </td>
      <td className="text-muted">
        <RelativeTime at={person.createdAt} />
      </td>
      <td>
        <Menu trigger={<IconButton icon={Ellipsis} size="sm" label={t('actionsFor', { name })} />}>
          <MenuItem icon={LockKeyhole} onSelect={() => reset.mutate({ id })}>
            {t('makeLink')}
          </MenuItem>
          <MenuItem icon={UserRoundX} danger disabled={isLastAdmin} onSelect={() => setRemoving(true)}>
            {t('remove')}
          </MenuItem>
        </Menu>
        {reset.data && (
          <LinkDialog
            title={t('linkFor', { name })}
            description={t('linkForHelp')}
            link={reset.data}
            onClose={reset.reset}
          />
        )}
        {removing && (
          <ConfirmDialog
            danger
            title={t('removeTitle', { name })}
            description={t('removeHelp')}
            action={t('remove')}
            sending={remove}
            onSubmit={() => remove.mutate({ id })}
            onClose={() => setRemoving(false)}
          />
        )}
        {steppingDownTo && (
          <ConfirmDialog
            danger
            title={t('stepDown')}
            description={t('stepDownHelp')}
            action={t('changeRole')}
            sending={setRole}
            onSubmit={() => setRole.mutate({ id, role: steppingDownTo })}
            onClose={() => setSteppingDownTo(undefined)}
          />
        )}
      </td>
    </tr>
  );
}
