const MB = 1024 * 1024;

export const LIMITS = {
  nodes: 10_000,
  edges: 50_000,
  workflowBytes: 16 * MB,
  valueBytes: 16 * MB,
  jsonDepth: 200,
  fileBytes: 2048 * MB,
  nameLength: 64,
} as const;

/** Walks level by level, so that no depth of nesting can overflow the stack. */
export function isNestedTooDeep(value: unknown): boolean {
  const isContainer = (child: unknown): child is object => typeof child === 'object' && child !== null;
  let level = [value].filter(isContainer);
  for (let depth = 0; level.length > 0; depth++) {
    if (depth === LIMITS.jsonDepth) return true;
    const next: object[] = [];
    for (const container of level)
      for (const child of Object.values(container)) if (isContainer(child)) next.push(child);
    level = next;
  }
  return false;
}

/** The size of a value as UTF-8 JSON. */
export function jsonBytes(value: unknown): number {
  const json = JSON.stringify(value) ?? '';
  let bytes = json.length;
  for (let index = json.search(/[^\0-\x7f]/); index >= 0 && index < json.length; index++) {
    const unit = json.charCodeAt(index);
    // Each half of a surrogate pair stands for two of its four bytes.
    if (unit >= 0x80) bytes += unit < 0x800 || (unit >= 0xd800 && unit < 0xe000) ? 1 : 2;
  }
  return bytes;
}
