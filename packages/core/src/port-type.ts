export const BASE_TYPES = [
  'text',
  'number',
  'boolean',
  'json',
  'embedding',
  'file',
  'image',
  'audio',
  'video',
  'voice',
] as const;

export type BaseType = (typeof BASE_TYPES)[number];
export type PortType = BaseType | `list<${string}>`;

const MAX_LIST_NESTING = 8;

export const listOf = (item: PortType): PortType => `list<${item}>`;

export function itemTypeOf(type: string): PortType | undefined {
  return type.startsWith('list<') && type.endsWith('>') ? (type.slice(5, -1) as PortType) : undefined;
}

/** The type inside all of a type's lists. */
export function baseTypeOf(type: PortType): BaseType {
  const item = itemTypeOf(type);
  return item ? baseTypeOf(item) : (type as BaseType);
}

export function isPortType(text: string, nesting = 0): text is PortType {
  const item = itemTypeOf(text);
  if (item === undefined) return BASE_TYPES.includes(text as BaseType);
  return nesting < MAX_LIST_NESTING && isPortType(item, nesting + 1);
}

export const isFileType = (type: PortType): boolean => ['file', 'image', 'audio', 'video'].includes(type);

/** Whether a wire may run from a port of one type to a port of the other. */
export function isAssignable(from: PortType, to: PortType): boolean {
  if (from === to) return true;
  if (to === 'file') return isFileType(from);
  if (to === 'json') return !isFileType(baseTypeOf(from)) && baseTypeOf(from) !== 'voice';
  const [fromItem, toItem] = [itemTypeOf(from), itemTypeOf(to)];
  return fromItem !== undefined && toItem !== undefined && isAssignable(fromItem, toItem);
}
