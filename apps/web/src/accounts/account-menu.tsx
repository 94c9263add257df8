import { useMutation } from '@tanstack/react-query';
import { ChevronsUpDown, LockKeyhole, LogOut, UserRoundPen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { SIGN_IN_PATH } from '../api/sign-in-path.ts';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { Menu, MenuItem, MenuSeparator } from '../ui/menu.tsx';
import { toastError } from '../ui/toast.tsx';
import { PasswordDialog, ProfileDialog } from './account-dialogs.tsx';
import { auth } from './auth-client.ts';
import { Avatar, useDisplayName } from './avatar.tsx';
import { useT } from './locales/index.ts';
import { useMe } from './session.ts';

export function AccountMenu(): ReactNode {
  const t = useT();
  const me = useMe();
  const displayName = useDisplayName();
  const [dialog, setDialog] = useState<'profile' | 'password' | 'sign-out'>();
  const signOut = useMutation({ mutationFn: auth.signOut, onSuccess: () => location.assign(SIGN_IN_PATH) });
  if (!me?.id) return null;
  const close = (): void => setDialog(undefined);
  const name = displayName(me);

  const trigger = (
    <button
      type="button"
      aria-label={t('account', { name })}
      className="flex items-center gap-2 rounded-lg p-1.5 text-left hover:bg-hover"
    >
      <Avatar name={name} />
      <span className="min-w-0 flex-1 leading-tight">
        <span className="block truncate font-medium">{name}</span>
        <span className="text-xs text-muted">{t(`role.${me.role}`)}</span>
      </span>
      <ChevronsUpDown className="text-faint" />
    </button>
  );
  return (
    <>
      <Menu align="start" trigger={trigger}>
        {me.hasPassword && (
          <MenuItem icon={UserRoundPen} onSelect={() => setDialog('profile')}>
            {t('profile')}
          </MenuItem>
        )}
        <MenuItem icon={LockKeyhole} onSelect={() => setDialog('password')}>
          {t(me.hasPassword ? 'changePassword' : 'setPassword')}
        </MenuItem>
        <MenuSeparator />
        <MenuItem
          icon={LogOut}
          onSelect={() => (me.hasPassword ? signOut.mutate(undefined, { onError: toastError }) : setDialog('sign-out'))}
        >
          {t('signOut')}
        </MenuItem>
      </Menu>
      {dialog === 'profile' && <ProfileDialog me={me} onClose={close} />}
      {dialog === 'password' && <PasswordDialog me={me} onClose={close} />}
      {dialog === 'sign-out' && (
        <ConfirmDialog
          title={t('signOutWithoutPassword')}
          description={t('signOutWithoutPasswordHelp')}
          action={t('signOut')}
          sending={signOut}
          onSubmit={signOut.mutate}
          onClose={close}
        />
      )}
    </>
  );
}
