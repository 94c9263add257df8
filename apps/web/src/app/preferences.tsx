import { Languages, SunMoon } from 'lucide-react';
import type { ReactNode } from 'react';
import { LANGUAGES, setLanguage, useLanguage } from '../i18n/language.ts';
import { IconButton } from '../ui/button.tsx';
import { Menu, MenuChoice } from '../ui/menu.tsx';
import { useT } from './locales/index.ts';
import { setTheme, useTheme } from './theme.ts';

/** The theme and language switches. */
export function Preferences(): ReactNode {
  const t = useT();
  const { theme } = useTheme();
  const language = useLanguage();
  const themes = { system: t('theme.system'), light: t('theme.light'), dark: t('theme.dark') };
  return (
    <div className="flex gap-0.5">
      <Menu align="start" trigger={<IconButton icon={SunMoon} label={t('theme')} />}>
        <MenuChoice label={t('theme')} value={theme} options={themes} onChange={setTheme} />
      </Menu>
      <Menu align="start" trigger={<IconButton icon={Languages} label={t('language')} />}>
        <MenuChoice label={t('language')} value={language} options={LANGUAGES} onChange={setLanguage} />
      </Menu>
    </div>
  );
}
