import { useQuery } from '@tanstack/react-query';
import { useLocation } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Logo } from '../app/logo.tsx';
import { Preferences } from '../app/preferences.tsx';
import { Spinner } from '../ui/states.tsx';
import { auth, type LinkPurpose } from './auth-client.ts';
import { enter, LinkForm, PasswordForm } from './sign-in-forms.tsx';

type Step = 'entering' | 'password' | LinkPurpose;

/** Signs in at once where the link, or a session that is already there, is enough. */
async function firstStep(token: string): Promise<Step> {
  const [me, [read]] = await Promise.all([auth.me(), Promise.allSettled(token ? [auth.readLink(token)] : [])]);
  if (read?.status === 'fulfilled') {
    const { purpose } = read.value;
    if (purpose === 'join' || purpose === 'reset') return read.value;
    await auth.redeemLink(token);
  } else if (!me) {
    if (read) throw read.reason;
    return 'password';
  }
  enter();
  return 'entering';
}

export function SignInPage(): ReactNode {
  const token = useLocation({ select: ({ hash }) => hash });
  const { data: step, error } = useQuery({
    queryKey: ['sign-in', token],
    queryFn: () => firstStep(token),
    retry: false,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  if (step === 'entering' || (!step && !error)) return <Spinner />;

  return (
    <div className="mx-auto flex min-h-full max-w-sm flex-col justify-center gap-4 px-4 py-8">
      <div className="flex items-center justify-between">
        <Logo />
        <Preferences />
      </div>
      {typeof step === 'object' ? <LinkForm token={token} link={step} /> : <PasswordForm fault={error} />}
    </div>
  );
}
