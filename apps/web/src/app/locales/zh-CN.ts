import type { Translation } from '../../i18n/define-strings.ts';
import type { en } from './en.ts';

export const zhCN: Translation<typeof en> = {
  navigation: '主导航',
  'nav.workflows': '工作流',
  'nav.overview': '概览',
  'nav.runs': '运行记录',
  'nav.batches': '批量运行',
  'nav.jobs': '模型任务',
  'nav.connections': '连接',
  'nav.settings': '设置',
  'nav.access': '访问管理',
  theme: '主题',
  'theme.system': '跟随系统',
  'theme.light': '浅色',
  'theme.dark': '深色',
  language: '语言',
  offline: '无法连接服务器，正在重新连接…',
  notFound: '页面不存在',
  notFoundHelp: '地址可能有误，或对应的内容已被删除。',
  backHome: '返回工作流',
};
