import { createInstance } from 'i18next';
import { currentLanguage, type Language, useLanguage } from './language.ts';

/** The Chinese for a feature's English strings. Chinese has one plural form, so it leaves out the `_one` keys. */
export type Translation<English> = Record<Exclude<keyof English, `${string}_one`>, string>;

type WithoutPlural<Key> = Key extends `${infer Stem}_${'one' | 'other'}` ? Stem : Key;
export type Translate<English> = (
  key: WithoutPlural<keyof English & string>,
  values?: Record<string, unknown>,
) => string;

export interface Strings<English> {
  /** For components, which then follow a change of language. */
  useT: () => Translate<English>;
  /** For code outside components, such as a toast. */
  t: Translate<English>;
}

const i18next = createInstance();
void i18next.init({
  fallbackLng: 'en',
  initAsync: false,
  resources: {},
  keySeparator: false,
  nsSeparator: false,
  // React escapes text. Single braces leave `{{ name }}` free for strings that show a template.
  interpolation: { escapeValue: false, prefix: '{', suffix: '}' },
});

/** Registers one feature's strings. They load with the code that imports them. */
export function defineStrings<English extends Record<string, string>>(
  namespace: string,
  en: English,
  zhCN: Translation<English>,
): Strings<English> {
  i18next.addResourceBundle('en', namespace, en);
  i18next.addResourceBundle('zh-CN', namespace, zhCN);
  const translator =
    (lng: Language): Translate<English> =>
    (key, values) =>
      i18next.t(key as string, { lng, ns: namespace, replace: values, count: values?.count as number | undefined });
  const translators = { en: translator('en'), 'zh-CN': translator('zh-CN') };
  return {
    useT: () => translators[useLanguage()],
    t: (key, values) => translators[currentLanguage()](key, values),
  };
}
