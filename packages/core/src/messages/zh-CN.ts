import zodZhCN from 'zod/v4/locales/zh-CN.js';
import { LIMITS } from '../limits.ts';
import { BASE_TYPES } from '../port-type.ts';
import type { Messages } from './en.ts';

const choices = (names: string[]): string =>
  names.length ? `可用的有：${names.slice(0, 20).join('、')}${names.length > 20 ? '……' : '。'}` : '';

export const zhCN: Messages = {
  zodError: (issue) => zodZhCN().localeError(issue),
  rules: {
    name: `请使用字母、汉字、数字和 _，不能以数字开头，最多 ${LIMITS.nameLength} 个字符。`,
    portType: `请使用 ${BASE_TYPES.join('、')} 之一，或 list<类型>。`,
    portRef: '请写成“节点.端口”。',
    modelRef: '请写成“连接/模型”。',
    size: '请写成“宽x高”，例如 1024x1024。',
    aspectRatio: '请写成“宽:高”，例如 16:9。',
  },
  at: (place, message) => `${place}：${message}`,

  notAWorkflow: () => '这不是 Weir 工作流。应为包含 "format"、"name" 和 "nodes" 的 JSON 对象。',
  newerFormat: (format) => `此工作流的格式版本为 ${format}，来自更新的 Weir。请升级后再打开。`,
  unknownField: (field) => `没有字段“${field}”。请删除它或更正拼写。`,
  tooManyNodes: (count) => `共有 ${count} 个节点，上限为 ${LIMITS.nodes}。请拆分工作流。`,
  tooManyEdges: (count) => `共有 ${count} 条连线，上限为 ${LIMITS.edges}。请拆分工作流。`,
  tooManyBytes: () => '工作流超过 16 MB。请通过输入或文件传入大数据。',
  tooDeep: () => `工作流嵌套超过 ${LIMITS.jsonDepth} 层。请减少嵌套。`,
  badDefault: (type) => `默认值的类型必须是 ${type}。`,

  unknownKind: (kind, kinds) => `没有节点类型“${kind}”。${choices(kinds)}`,
  duplicateId: (id) => `有两个节点的 ID 都是“${id}”。请重命名其中一个。`,
  required: () => '此项为空，请填写。',
  badTemplate: (cause) => `模板无法解析：${cause}`,
  badVariable: (name) => `“${name}”不能用作端口名。请使用字母、汉字、数字和 _。`,
  reservedName: (name) => `名称“${name}”在此已有含义，请换一个。`,
  badJavaScript: (cause) => `JavaScript 无法解析：${cause}`,
  badPath: (cause) => `JSONPath 无法解析：${cause}`,
  badPattern: (cause) => `正则表达式无法解析：${cause}`,
  badRef: (ref) => `“${ref}”未指向任何内容。$ref 必须指向本 Schema 内部。`,
  nOutOfReach: (n, inputs) => `N 为 ${n}，但只有 ${inputs} 个输入。请减小 N 或增加输入。`,
  overlapTooLarge: (size) => `重叠长度必须小于分块大小 ${size}。`,
  distinctNeedsSchema: () => '按字段比较需要 Schema。请添加 Schema，或将字段留空。',
  eachNotAllowed: () => '只有 AI 节点和转换节点可以逐项运行。请删除 "each"。',
  eachUnknownPort: (port, ports) => `没有可接收列表的输入“${port}”。${choices(ports)}`,
  externalNotAllowed: () => '只有 AI 节点可以作为外部任务运行。请删除 "execution"。',

  unknownNode: (ref, node) => `${ref} 指向的节点“${node}”不存在。请删除或重新连线。`,
  unknownOutput: (node, port, ports) => `${node} 没有输出“${port}”。${choices(ports)}`,
  unknownInput: (node, port, ports) => `${node} 没有输入“${port}”。${choices(ports)}`,
  typeMismatch: (from, fromType, to, toType) =>
    `${from} 输出 ${fromType}，而 ${to} 需要 ${toType}。请用提取、模板或脚本节点进行转换。`,
  unwired: (ref) => `${ref} 尚未连线。请为它连接一个输出。`,
  wiredTwice: (ref) => `${ref} 有多条连线。请删除多余的连线，或用合并节点汇合。`,
  cycle: (ids) => `这些节点在互相等待：${ids.join(' → ')}。请删除其中一条连线。`,
};
