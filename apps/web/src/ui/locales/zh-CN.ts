import type { Translation } from '../../i18n/define-strings.ts';
import type { en } from './en.ts';

export const zhCN: Translation<typeof en> = {
  close: '关闭',
  cancel: '取消',
  loading: '加载中',
  tryAgain: '重试',
  justNow: '刚刚',
  copy: '复制',
  copied: '已复制',
  notifications: '通知',
  errorTitle: '操作未成功',
  codeNotLoaded: '页面的一部分未能加载，Weir 可能已停止或已更新。请确认它正在运行，然后刷新页面。',
  unreachable: '无法连接 Weir 服务器。请确认它正在运行，然后重试。',
  'status.ACCEPTED': '已受理',
  'status.QUEUED': '排队中',
  'status.PENDING': '未开始',
  'status.SUBMITTED': '已提交',
  'status.RUNNING': '运行中',
  'status.WAITING': '等待中',
  'status.COMPLETED': '已完成',
  'status.FAILED': '失败',
  'status.TIMEOUT': '已超时',
  'status.CANCELED': '已取消',
  'status.SKIPPED': '已跳过',
};
