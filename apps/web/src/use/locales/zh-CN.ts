import type { Translation } from '../../i18n/define-strings.ts';
import type { en } from './en.ts';

export const zhCN: Translation<typeof en> = {
  use: '调用',
  title: '在代码中调用此工作流',
  runsVersion: '调用会运行最新发布的版本，当前为版本 {version}。修改在再次发布后生效。',
  unpublished: '此工作流尚未发布，发布之前这些调用会被拒绝。',
  publish: '发布',
  language: '语言',
  copy: '复制代码',
  'how.curl': '将 WEIR_API_KEY 设为一个 API 密钥，然后粘贴到 bash 或 zsh 等 shell 中。',
  'how.TypeScript': '将 WEIR_API_KEY 设为一个 API 密钥，保存为 run.mts，然后运行 npx tsx run.mts。',
  'how.Python': '将 WEIR_API_KEY 设为一个 API 密钥，保存为 run.py，然后运行 python3 run.py。',
  files: '它会上传当前文件夹中的 {files}：请放入你自己的文件，或修改文件名。',
  keys: 'API 密钥',
  openapi: 'OpenAPI 文档',
};
