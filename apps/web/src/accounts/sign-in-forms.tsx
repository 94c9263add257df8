import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Button } from '../ui/button.tsx';
import { useT as useUiT } from '../ui/locales/index.ts';
import { useDocumentTitle } from '../ui/page.tsx';
import { Notice } from '../ui/states.tsx';
import { AuthRefusal, auth, type LinkPurpose } from './auth-client.ts';
import { EmailField, NameField, NewPasswordField, PasswordField } from './fields.tsx';
import { useT } from './locales/index.ts';

/** Goes on to the page that was asked for, if that is one of Weir's. */
export function enter(): void {
  const next = new URLSearchParams(location.search).get('next') ?? '';
  location.replace(next.startsWith('/') ? location.origin + next : '/');
}

function Refused({ error }: { error: Error }): ReactNode {
  const t = useT();
  const unreachable = useUiT()('unreachable');
  if (!(error instanceof AuthRefusal)) return <Notice tone="danger">{unreachable}</Notice>;
  const messages: Record<number, string> = {
    401: t('wrongPassword'),
    404: t('deadLink'),
    409: t('emailTaken'),
    429: t('throttled', { count: Math.ceil(error.retryAfterSeconds / 60) }),
  };
  return <Notice tone="danger">{messages[error.status] ?? error.message}</Notice>;
}

interface EntryFormProps {
  title: string;
  description?: string;
  action: string;
  send: () => Promise<void>;
  /** What went wrong before the form was shown. */
  fault?: Error | null;
  children: ReactNode;
}

function EntryForm({ title, description, action, send, fault, children }: EntryFormProps): ReactNode {
  useDocumentTitle(title);
  const { mutate, error, status } = useMutation({ mutationFn: send, onSuccess: enter });
  const shown = status === 'idle' ? fault : error;
  return (
    <form
      className="card flex flex-col gap-4 p-6"
      onSubmit={(event) => {
        event.preventDefault();
        mutate();
      }}
    >
      <div>
        <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
        {description && <p className="mt-1 wrap-break-word text-muted">{description}</p>}
      </div>
      {shown && <Refused error={shown} />}
      {children}
      <Button type="submit" variant="primary" busy={status === 'pending' || status === 'success'}>
        {action}
      </Button>
    </form>
  );
}

export function PasswordForm({ fault }: { fault: Error | null }): ReactNode {
  const t = useT();
  const [email, setEmail] = useState('');
  const [password, setPassword] = useState('');
  return (
    <>
      <EntryForm title={t('signIn')} action={t('signIn')} fault={fault} send={() => auth.signIn(email, password)}>
        <EmailField value={email} onChange={setEmail} />
        <PasswordField label={t('password')} value={password} onChange={setPassword} />
      </EntryForm>
      <p className="px-2 text-center text-xs text-muted">
        {t('noPasswordHelp')} <code className="font-mono whitespace-nowrap text-ink">weir sign-in-link</code>
      </p>
    </>
  );
}

/** For the links that ask for something: an invitation, or one that sets a new password. */
export function LinkForm({ token, link }: { token: string; link: LinkPurpose }): ReactNode {
  const t = useT();
  const [name, setName] = useState('');
  const [email, setEmail] = useState('');
  const [password, setPassword] = useState('');
  if (link.purpose === 'join') {
    return (
      <EntryForm
        title={t('join')}
        description={t('joinHelp', { role: t(`role.${link.role}`), may: t(`may.${link.role}`) })}
        action={t('createAccount')}
        send={() => auth.redeemLink(token, { name, email, password })}
      >
        <NameField value={name} onChange={setName} />
        <EmailField value={email} onChange={setEmail} />
        <NewPasswordField label={t('password')} value={password} onChange={setPassword} />
      </EntryForm>
    );
  }
  return (
    <EntryForm
      title={t('choosePassword')}
      description={link.purpose === 'reset' ? t('choosePasswordHelp', { email: link.email }) : undefined}
      action={t('saveAndSignIn')}
      send={() => auth.redeemLink(token, { password })}
    >
      <NewPasswordField label={t('newPassword')} value={password} onChange={setPassword} />
    </EntryForm>
  );
}
