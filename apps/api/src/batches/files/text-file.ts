import { createReadStream } from 'node:fs';
import iconv from 'iconv-lite';
import { encodingOf, utf16Of } from '../../text-encoding.ts';
import { unreadable } from './table.ts';

const SAMPLE_BYTES = 64 * 1024;

/** A text file's characters, in pieces, from its start. Line breaks of every kind come as `\n`. */
export type TextFile = () => AsyncIterable<string>;

/** The first lines that are not plain ASCII. They alone show the encoding, and they may come late in the file. */
async function telltaleLines(path: string): Promise<Buffer> {
  let [sample, unfinished] = ['', ''];
  for await (const chunk of createReadStream(path, 'latin1')) {
    // No encoding uses these bytes inside a character, so a cut at one is always clean.
    const parts = (unfinished + chunk).split(unfinished.length > SAMPLE_BYTES ? /[\n\r ,]/ : /[\n\r]/);
    unfinished = parts.pop() ?? '';
    for (const part of parts) if (/[\x80-\xff]/.test(part)) sample += `${part}\n`;
    if (sample.length > SAMPLE_BYTES) return Buffer.from(sample, 'latin1');
    if (unfinished.length > 16 * SAMPLE_BYTES) unfinished = unfinished.replace(/^[^\x80-\xff]+/, '');
  }
  return Buffer.from(sample + unfinished, 'latin1');
}

async function* decoded(path: string, encoding: string): AsyncIterable<string> {
  const decoder = iconv.getDecoder(encoding);
  let [line, before] = [1, Buffer.alloc(0)];
  for await (const bytes of createReadStream(path)) {
    const text = decoder.write(bytes);
    // The decoder writes U+FFFD for bytes that it cannot read, but a file may also hold that character itself.
    const lost = text.indexOf('\ufffd');
    const isLost = lost >= 0 && !Buffer.concat([before, bytes]).includes(Buffer.from(iconv.encode('\ufffd', encoding)));
    line += (isLost ? text.slice(0, lost) : text).split('\n').length - 1;
    if (isLost) throw unreadable(`Line ${line} is not in the same encoding as the rest. Save the file again as UTF-8.`);
    before = bytes.subarray(-3);
    yield text;
  }
  yield decoder.end() ?? '';
}

export async function openTextFile(path: string, head: Buffer): Promise<TextFile> {
  const encoding = utf16Of(head) ?? encodingOf(await telltaleLines(path));
  return async function* () {
    let afterReturn = false;
    for await (const text of decoded(path, encoding)) {
      yield (afterReturn ? text.replace(/^\n/, '') : text).replace(/\r\n?/g, '\n');
      afterReturn = text.endsWith('\r');
    }
  };
}
