/** By the example's file name. One that is missing here is shown in English. */
export const examplesZhCN: Record<string, { name: string; description: string }> = {
  'caption-race': {
    name: '配文竞速',
    description: '三个提示词同时开跑。第一条通过验收的配文胜出，另外两个调用随即中止。',
  },
  'question-bank': {
    name: '题库生成',
    description: '程序规划每项任务，模型只负责写内容。检查规则确保只有一个正确答案，近似重复的题目会被拒绝。',
  },
  'report-to-speech': {
    name: '报告转语音摘要',
    description: '读取 PDF，将其向量化，分析为符合 Schema 的 JSON，并朗读摘要。',
  },
  'shorten-if-long': {
    name: '太长就缩写',
    description: '会重新汇合的条件分支：只有长消息才交给模型，短消息直接通过。',
  },
  'two-of-three-vote': {
    name: '三取二投票',
    description: '同时询问三位评审，由最先作答的两位决定，因此一位评审变慢或失败不会拖住流程。',
  },
  'word-count': {
    name: '词频统计',
    description: '统计文档的词数并列出最常见的词。它没有 AI 节点，无需密钥即可真实运行。',
  },
};
