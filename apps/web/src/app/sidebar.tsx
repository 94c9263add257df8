import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { hasRole } from '../../../api/src/accounts/actor.ts';
import { AccountMenu } from '../accounts/account-menu.tsx';
import { useRole } from '../accounts/session.ts';
import { useT } from './locales/index.ts';
import { Logo } from './logo.tsx';
import { NAVIGATION } from './navigation.ts';
import { Preferences } from './preferences.tsx';

export function Sidebar(): ReactNode {
  const t = useT();
  const role = useRole() ?? 'viewer';
  const entries = NAVIGATION.filter((entry) => hasRole({ role }, entry.role ?? 'viewer'));
  return (
    <nav aria-label={t('navigation')} className="flex w-52 shrink-0 flex-col gap-0.5 border-r bg-surface p-3">
      <div className="px-1.5 pt-4 pb-6">
        <Logo />
      </div>
      {entries.map(({ to, label, icon: Icon }) => (
        <Link
          key={to}
          to={to}
          activeOptions={{ includeSearch: false }}
          className="flex h-8.5 items-center gap-2.5 rounded-lg px-2.5 font-medium text-muted hover:bg-hover hover:text-ink aria-[current=page]:bg-accent-soft aria-[current=page]:text-accent"
        >
          <Icon />
          {t(label)}
        </Link>
      ))}
      <div className="mt-auto flex flex-col gap-1">
        <Preferences />
        <AccountMenu />
      </div>
    </nav>
  );
}
