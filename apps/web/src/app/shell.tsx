import { Outlet, useMatches } from '@tanstack/react-router';
import { CloudOff } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useLayoutEffect } from 'react';
import { useConnection } from '../api/socket.ts';
import { useLanguage } from '../i18n/language.ts';
import { Toaster } from '../ui/toast.tsx';
import { useT } from './locales/index.ts';
import { useTheme } from './theme.ts';

// The editor has no sidebar, and its first paint should not wait for one.
const Sidebar = lazy(async () => ({ default: (await import('./sidebar.tsx')).Sidebar }));

/** What surrounds every page. */
export function Shell(): ReactNode {
  const t = useT();
  const layout = useMatches({ select: (matches) => matches.at(-1)?.staticData.layout });
  const { offline } = useConnection();
  const { theme } = useTheme();
  const language = useLanguage();
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    document.documentElement.lang = language;
  }, [theme, language]);

  return (
    <div className="flex h-dvh flex-col">
      {offline && layout !== 'signed-out' && (
        <div
          role="status"
          className="flex items-center justify-center gap-2 bg-warn-soft py-1 text-xs font-medium text-warn"
        >
          <CloudOff className="size-3.5" />
          {t('offline')}
        </div>
      )}
      <div className="flex min-h-0 flex-1">
        {!layout && (
          <Suspense fallback={<div className="w-52 shrink-0 border-r bg-surface" />}>
            <Sidebar />
          </Suspense>
        )}
        <main className="relative min-w-0 flex-1 overflow-y-auto">
          <Outlet />
        </main>
      </div>
      <Toaster />
    </div>
  );
}
