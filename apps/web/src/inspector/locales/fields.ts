import { type ConfigOf, definitionOf, type Kind } from '@weir/core';
import type { Language } from '../../i18n/language.ts';

type Text = [label: string, help: string];

const model = {
  model: ['模型', '留空则使用服务器上此类任务的默认模型。'],
  fallbackModel: ['备用模型', '首选模型持续不可用时由它接手，故障重试次数重新计算。'],
} satisfies Record<string, Text>;
const prompt: Text = ['提示词', '每个 {{ name }} 都会成为一个输入端口。'];
const seed: Text = ['随机种子', '在服务商支持时，让结果可以复现。'];
const speech = {
  text: ['文本', '要朗读的内容。超出服务商上限的文本会按句拆分，再把音频拼接起来。'],
  format: ['格式', '要请求的音频格式。'],
  speed: ['语速', '1 为正常语速。'],
} satisfies Record<string, Text>;
const generate = {
  ...model,
  prompt,
  seed,
  system: ['系统提示词', '在提示词之前发送的固定指令。'],
  schema: ['Schema', '回复必须符合的 JSON Schema。设置后会增加 json 输出。'],
  checks: ['检查', '关于 output 和 inputs 的 JavaScript 表达式，必须为真。未通过时，会把对应的说明告诉模型。'],
  distinct: [
    '拒绝近似重复',
    '若回复的某个字段（点分路径；留空则为整条回复）与其他项或批量行的相似度达到阈值，则拒绝。',
  ],
  temperature: ['温度', '越高，结果越多样。'],
  topP: ['Top P', '参与采样的高概率 token 所占的比例。'],
  maxTokens: ['Token 上限', '因此被截断的回复会被拒绝。'],
} satisfies Record<string, Text>;

/** The type makes a setting without its Chinese an error. */
const ZH_CN: { [K in Kind]: Record<keyof ConfigOf<K>, Text> } = {
  AI_GENERATE: generate,
  AI_STREAM: generate,
  AI_EMBED: {
    ...model,
    chunkSize: ['分块大小', '每块最多包含的字符数。'],
    chunkOverlap: ['分块重叠', '相邻两块共有的字符数。'],
  },
  AI_IMAGE: { ...model, prompt, seed, size: ['尺寸', '宽和高的像素数，例如 1024x1024。'] },
  AI_VIDEO: {
    ...model,
    prompt,
    durationSeconds: ['时长（秒）', '各模型允许的时长不同。'],
    aspectRatio: ['宽高比', '宽与高之比，例如 16:9。'],
  },
  AI_TTS: { ...model, ...speech, voice: ['音色', '服务商预设音色的名称或 ID。'] },
  AI_STT: { ...model, language: ['语言', '语言代码，例如 en 或 zh。留空则由模型识别。'] },
  AI_TTS_CREATE_VOICE: {
    ...model,
    mode: ['方式', '克隆一段录音，或根据文字描述设计。'],
    name: ['名称', '音色在列表中显示的名称。留空则使用节点 ID。'],
    description: ['描述', '这个声音听起来是什么样。设计音色时必填。'],
  },
  AI_TTS_SYNTHESIZE: speech,
  TRANSFORM_EXTRACT: {
    mode: ['方式', '从什么内容中提取。'],
    path: ['路径', 'JSONPath，例如 $.items[0].name。可能匹配多个值的路径会得到列表。'],
    type: ['结果类型', '路径找到其他类型的值时，节点会失败。'],
    pattern: ['正则表达式', '结果是第一个分组；没有分组则为整个匹配。'],
  },
  TRANSFORM_TEMPLATE: { template: ['模板', '每个 {{ name }} 都会成为一个输入端口。对象和列表会输出为 JSON。'] },
  TRANSFORM_SCRIPT: {
    inputs: ['输入', '每一项既是端口，也是代码中的变量。'],
    code: ['代码', '一个函数体：用 return 返回结果。'],
    type: ['结果类型', '代码返回其他类型的值时，节点会失败。'],
  },
  CONTROL_BRANCH: { cases: ['条件', '每个条件是一个输出，带有关于 value 的 JavaScript 表达式，按顺序判断。'] },
  CONTROL_MERGE: {
    policy: ['策略', '“全部”等待所有未被跳过的路径；“任一”取最先到达的一个；“M 取 N”取最先到达的 N 个。'],
    n: ['N', '需要多少个输入送达。'],
    inputs: ['输入', '每条路径一个端口。'],
    losers: ['落选的路径', '取消不再需要的路径，或让它们继续运行。'],
  },
  CONTROL_NOOP: { approval: ['审批问题', '批准则传递该值；拒绝则跳过后续节点。试运行会自动批准。'] },
};

/** A setting's label and help. The English is the kind's own. */
export function fieldText(kind: Kind, name: string, language: Language): { label: string; help: string } {
  const english = definitionOf(kind).fields[name];
  const [label = name, help = ''] =
    language === 'en' ? [english?.label, english?.help] : ((ZH_CN[kind] as Record<string, Text>)[name] ?? []);
  return { label, help };
}

const OPTIONS = new Map<string, Record<Language, string>>([
  ['clone', { en: 'Clone a recording', 'zh-CN': '克隆录音' }],
  ['design', { en: 'Design from a description', 'zh-CN': '根据描述设计' }],
  ['document', { en: 'Text from a document', 'zh-CN': '从文档提取文本' }],
  ['path', { en: 'A part of JSON', 'zh-CN': '从 JSON 取值' }],
  ['regex', { en: 'A match in text', 'zh-CN': '从文本匹配' }],
  ['ALL', { en: 'All', 'zh-CN': '全部' }],
  ['ANY', { en: 'Any', 'zh-CN': '任一' }],
  ['N_OF_M', { en: 'N of M', 'zh-CN': 'M 取 N' }],
  ['cancel', { en: 'Cancel them', 'zh-CN': '取消' }],
  ['keep', { en: 'Keep them running', 'zh-CN': '继续运行' }],
]);

/** Formats go by their own names. */
export const optionText = (option: string, language: Language): string => OPTIONS.get(option)?.[language] ?? option;
