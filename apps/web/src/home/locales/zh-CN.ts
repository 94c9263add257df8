import type { Translation } from '../../i18n/define-strings.ts';
import type { en } from './en.ts';

export const zhCN: Translation<typeof en> = { title: '工作流' };
