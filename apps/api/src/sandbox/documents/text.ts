import { decodeText } from '../../text-encoding.ts';
import type { DocumentFile } from '../protocol.ts';
import { htmlToText } from './html.ts';

const PAGE_START = /^\s*(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)*<(!doctype\s+html|html|head|body)[\s>]/i;

/** Compressed or random bytes are about a tenth control characters; text has next to none. */
export function isText(head: Buffer): boolean {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is counted
  const controls = decodeText(head).match(/[\x00-\x08\x0e-\x19]/g)?.length ?? 0;
  return controls <= Math.ceil(head.length / 100);
}

/** Plain text as it is, or the visible text of HTML. A fragment of HTML could be either, so there the label decides. */
export function readText(bytes: Buffer, _title: string, { mime = '', name = '' }: DocumentFile): string {
  const text = decodeText(bytes).replace(/\r\n?/g, '\n');
  const labelledHtml = mime.includes('html') || /\.x?html?$/i.test(name);
  return PAGE_START.test(text) || (labelledHtml && /<[a-z]/i.test(text)) ? htmlToText(text) : text;
}
