import type { Kind } from '@weir/core';

export const kindsZhCN: Record<Kind, { label: string; help: string }> = {
  AI_GENERATE: { label: '生成', help: '让语言模型生成文本或符合 Schema 的 JSON。只有通过验收的回复才会传给下游。' },
  AI_STREAM: { label: '流式生成', help: '与“生成”相同，但会边生成边显示文本。' },
  AI_EMBED: { label: '向量化', help: '把文本切分成块，并转换为向量。' },
  AI_IMAGE: { label: '图像', help: '根据提示词生成图像，或修改一张图像。' },
  AI_VIDEO: { label: '视频', help: '根据提示词或图像生成视频片段。' },
  AI_TTS: { label: '文本转语音', help: '用预设音色朗读文本。' },
  AI_STT: { label: '语音转文本', help: '把音频转写为文本，并给出分段时间。' },
  AI_TTS_CREATE_VOICE: { label: '创建音色', help: '从样本克隆音色，或根据描述设计音色。' },
  AI_TTS_SYNTHESIZE: { label: '用音色朗读', help: '用创建好的音色朗读文本。' },
  TRANSFORM_EXTRACT: {
    label: '提取',
    help: '从文档（PDF、DOCX、HTML、纯文本）提取文本，从 JSON 取出一部分，或从文本取出匹配内容。',
  },
  TRANSFORM_TEMPLATE: { label: '模板', help: '用 Liquid 把值填入文本。' },
  TRANSFORM_SCRIPT: { label: '脚本', help: '在没有网络和文件的沙箱中运行 JavaScript。' },
  CONTROL_BRANCH: { label: '分支', help: '把值送往第一个成立的条件，都不成立则走 else。其余路径会被跳过。' },
  CONTROL_MERGE: { label: '合并', help: '汇合多条路径：等待全部、取最先到达的一个，或取最先到达的 N 个。' },
  CONTROL_NOOP: { label: '传递或审批', help: '原样传递一个值。若设置了问题，会先等待人工批准。' },
};
