import { definitionOf, type Kind } from '@weir/core';
import { kindText } from '../canvas/kind-look.tsx';
import type { Language } from '../i18n/language.ts';

/** People also search for the job that they have in mind, in either language. */
const JOBS: Partial<Record<Kind, string>> = {
  AI_GENERATE: 'summarise summarize summary translate write ask 总结 摘要 翻译 写作 大模型',
  AI_IMAGE: '画图 绘图',
  AI_TTS: 'read aloud 朗读 配音',
  TRANSFORM_EXTRACT: 'file report 文档 文件',
  TRANSFORM_SCRIPT: '代码',
  CONTROL_BRANCH: '条件 判断',
  CONTROL_MERGE: '竞速 投票',
};

/** All the words that find a kind. Its English name and its name in files work in every language. */
export function kindWords(kind: Kind, language: Language): string {
  const { label, keywords } = definitionOf(kind);
  return [kindText(kind, language).label, label, kind, ...keywords, JOBS[kind]].join(' ');
}
