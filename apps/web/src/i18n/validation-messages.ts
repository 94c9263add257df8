import { en, type Messages, zhCN } from '@weir/core';
import { currentLanguage, type Language } from './language.ts';

/** The validator's sentences, in the reader's language. */
export const validationMessages = (language: Language = currentLanguage()): Messages =>
  ({ en, 'zh-CN': zhCN })[language];
