const MB = 1024 * 1024;

export const LIMITS = {
  nodes: 10_000,
  edges: 50_000,
  workflowBytes: 16 * MB,
  valueBytes: 16 * MB,
  jsonDepth: 200,
  items: 100_000,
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

function utf8Bytes(text: string): number {
  let bytes = text.length;
  for (let index = text.search(/[^\0-\x7f]/); index >= 0 && index < text.length; index++) {
    const unit = text.charCodeAt(index);
    // Each half of a surrogate pair stands for two of its four bytes.
    if (unit >= 0x80) bytes += unit < 0x800 || (unit >= 0xd800 && unit < 0xe000) ? 1 : 2;
  }
  return bytes;
}

/** The size of a value as UTF-8 JSON. */
export const jsonBytes = (value: unknown): number => utf8Bytes(JSON.stringify(value) ?? '');

/** Text is measured as it is, and anything else as JSON. */
export function isOverValueLimit(value: unknown): boolean {
  const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
  return text.length * 3 > LIMITS.valueBytes && utf8Bytes(text) > LIMITS.valueBytes;
}

export interface Extent {
  /** As UTF-8 JSON. Counting stops once it is over the limit for a value. */
  bytes: number;
  depth: number;
}

const WORTH_REMEMBERING_BYTES = 1024;

/**
 * Measures a value that is made of others, each within the limits. Merges share their parts and do not copy them, so
 * a part that is in `known` is not gone through again.
 */
export function extentOf(value: unknown, known: Map<unknown, Extent>): Extent {
  const remembered = known.get(value);
  if (remembered) return remembered;
  const isContainer = typeof value === 'object' && value !== null;
  const extent = isContainer ? containerExtent(value, known) : { bytes: jsonBytes(value), depth: 0 };
  if (extent.bytes > WORTH_REMEMBERING_BYTES) known.set(value, extent);
  return extent;
}

function containerExtent(container: object, known: Map<unknown, Extent>): Extent {
  const parts = Array.isArray(container) ? container : Object.entries(container).flat();
  // One bracket opens it, and a comma, a colon or the other bracket follows each part.
  const extent = { bytes: 1 + Math.max(parts.length, 1), depth: 1 };
  for (const part of parts) {
    const { bytes, depth } = extentOf(part, known);
    extent.bytes += bytes;
    extent.depth = Math.max(extent.depth, depth + 1);
    if (extent.bytes > LIMITS.valueBytes) break;
  }
  return extent;
}
