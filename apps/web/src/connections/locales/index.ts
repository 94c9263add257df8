import { defineStrings } from '../../i18n/define-strings.ts';
import { en } from './en.ts';
import { zhCN } from './zh-CN.ts';

export const { useT } = defineStrings('connections', en, zhCN);
