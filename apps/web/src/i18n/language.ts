import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** Each language under its own name, so that a reader can find theirs from any other. */
export const LANGUAGES = { en: 'English', 'zh-CN': '简体中文' } as const;
export type Language = keyof typeof LANGUAGES;

const useStore = create<{ language: Language }>()(
  persist(
    (): { language: Language } => ({ language: globalThis.navigator?.language.startsWith('zh') ? 'zh-CN' : 'en' }),
    {
      name: 'weir.language',
    },
  ),
);

export const useLanguage = (): Language => useStore((state) => state.language);
export const currentLanguage = (): Language => useStore.getState().language;
export const setLanguage = (language: Language): void => void useStore.setState({ language });
export const onLanguageChange = (listener: () => void): (() => void) => useStore.subscribe(listener);
