import { definitionOf, type Kind } from '@weir/core';
import { kindText } from '../canvas/kind-look.tsx';
import type { Language } from '../i18n/language.ts';

/** All the words that find a kind. Its English name and its name in files work in every language. */
export function kindWords(kind: Kind, language: Language): string {
  const { label, keywords } = definitionOf(kind);
  return [kindText(kind, language).label, label, kind, ...keywords].join(' ');
}
