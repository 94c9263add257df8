import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { queryClient, trpc } from '../api/client.ts';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { toast } from '../ui/toast.tsx';
import type { Me } from './auth-client.ts';
import { EmailField, NameField, NewPasswordField, PasswordField } from './fields.tsx';
import { useT } from './locales/index.ts';

interface AccountDialogProps {
  me: Me;
  onClose: () => void;
}

async function saved(message: string, close: () => void): Promise<void> {
  await queryClient.invalidateQueries();
  toast(message);
  close();
}

export function PasswordDialog({ me, onClose }: AccountDialogProps): ReactNode {
  const t = useT();
  // Until now the owner has had no name of their own.
  const [name, setName] = useState(me.email ? me.name : '');
  const [email, setEmail] = useState(me.email ?? '');
  const [current, setCurrent] = useState('');
  const [password, setPassword] = useState('');
  const save = useMutation(
    trpc.account.setPassword.mutationOptions({ onSuccess: () => saved(t('passwordSaved'), onClose) }),
  );
  return (
    <ConfirmDialog
      title={t(me.hasPassword ? 'changePassword' : 'setPassword')}
      description={t(me.hasPassword ? 'changePasswordHelp' : 'setPasswordHelp')}
      action={t('save')}
      sending={save}
      onSubmit={() => save.mutate({ password, current, profile: me.hasPassword ? undefined : { name, email } })}
      onClose={onClose}
    >
      {me.hasPassword ? (
        <PasswordField label={t('currentPassword')} value={current} onChange={setCurrent} />
      ) : (
        <>
          <NameField value={name} onChange={setName} />
          <EmailField value={email} onChange={setEmail} hint={t('emailHint')} />
        </>
      )}
      <NewPasswordField label={t('newPassword')} value={password} onChange={setPassword} />
    </ConfirmDialog>
  );
}

export function ProfileDialog({ me, onClose }: AccountDialogProps): ReactNode {
  const t = useT();
  const [name, setName] = useState(me.name);
  const [email, setEmail] = useState(me.email ?? '');
  const save = useMutation(trpc.account.setProfile.mutationOptions({ onSuccess: () => saved(t('saved'), onClose) }));
  return (
    <ConfirmDialog
      title={t('profile')}
      action={t('save')}
      sending={save}
      onSubmit={() => save.mutate({ name, email })}
      onClose={onClose}
    >
      <NameField value={name} onChange={setName} />
      <EmailField value={email} onChange={setEmail} hint={t('emailHint')} />
    </ConfirmDialog>
  );
}
