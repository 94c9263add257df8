import { Languages, SunMoon } from 'lucide-react';
import type { ReactNode } from 'react';
import { LANGUAGES, setLanguage, useLanguage } from '../i18n/language.ts';
import { IconButton } from '../ui/button.tsx';
import { Menu, MenuChoice, MenuSeparator } from '../ui/menu.tsx';
import { useT } from './locales/index.ts';
import { setTheme, useTheme } from './theme.ts';

function ThemeChoice(): ReactNode {
  const t = useT();
  const themes = { system: t('theme.system'), light: t('theme.light'), dark: t('theme.dark') };
  return <MenuChoice label={t('theme')} value={useTheme().theme} options={themes} onChange={setTheme} />;
}

function LanguageChoice(): ReactNode {
  return <MenuChoice label={useT()('language')} value={useLanguage()} options={LANGUAGES} onChange={setLanguage} />;
}

/** The theme and language switches. */
export function Preferences(): ReactNode {
  const t = useT();
  return (
    <div className="flex gap-0.5">
      <Menu align="start" trigger={<IconButton icon={SunMoon} label={t('theme')} />}>
        <ThemeChoice />
      </Menu>
      <Menu align="start" trigger={<IconButton icon={Languages} label={t('language')} />}>
        <LanguageChoice />
      </Menu>
    </div>
  );
}

/** The same choices, as part of another menu. */
export function PreferenceChoices(): ReactNode {
  return (
    <>
      <ThemeChoice />
      <MenuSeparator />
      <LanguageChoice />
    </>
  );
}
