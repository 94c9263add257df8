import { posix } from 'node:path';
import { causeOf } from '@weir/core';
import { SaxesParser } from 'saxes';
import { openPromise } from 'yauzl';
import { Refusal } from '../../refusal.ts';
import { unreadable } from './table.ts';

/** A workbook keeps its texts in one list, which has to be held while its rows are read. */
const MAX_HELD_MB = 256;

/** The built-in number formats that change what a number means. The others only round or group it. */
const BUILT_IN_FORMATS: [pattern: string, ids: number[]][] = [
  ['0%', [9]],
  ['0.00%', [10]],
  ['yyyy-mm-dd', [14, 15, 16, 17, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58]],
  ['hh:mm:ss', [18, 19, 20, 21, 32, 33, 34, 35, 45, 47, 55, 56]],
  ['yyyy-mm-dd hh:mm:ss', [22]],
  ['[h]:mm:ss', [46]],
];

/** An XML element that has ended. Names have lost their prefixes. */
export interface Element {
  name: string;
  parent: string | undefined;
  attributes: Record<string, string | undefined>;
  text: string;
}

export interface Workbook {
  /** Hidden ones are left out. */
  sheets: { name: string; part: string }[];
  strings: string[];
  /** The number format of each cell style. */
  formats: (string | undefined)[];
  countsFrom1904: boolean;
}

const local = (name: string): string => name.slice(name.indexOf(':') + 1);

/** The elements of one of the archive's parts, some at a time. A part that is not there has none. */
export async function* elementsOf(path: string, part: string, maxMb = Infinity): AsyncIterable<Element[]> {
  const open: Element[] = [];
  const ended: Element[] = [];
  const addText = (text: string): void => {
    const element = open.at(-1);
    // The root lasts as long as the part, so it would gather the white space of the whole.
    if (element && open.length > 2) element.text += text;
  };
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) =>
    open.push({ name: local(name), parent: open.at(-1)?.name, attributes, text: '' }),
  );
  parser.on('closetag', () => ended.push(open.pop() as Element));
  parser.on('text', addText);
  parser.on('cdata', addText);

  let zip: Awaited<ReturnType<typeof openPromise>> | undefined;
  try {
    zip = await openPromise(path, { autoClose: false });
    for await (const entry of zip.eachEntry()) {
      if (entry.fileName.toLowerCase() !== part.toLowerCase()) continue;
      if (entry.uncompressedSize > maxMb * 2 ** 20)
        throw unreadable(`The workbook holds over ${maxMb} MB of text. Save the sheet as CSV.`);
      for await (const xml of (await zip.openReadStreamPromise(entry)).setEncoding('utf8')) {
        parser.write(xml);
        yield ended.splice(0);
      }
      parser.close();
      return;
    }
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw unreadable(`The workbook is damaged (${causeOf(error)}). Open it in Excel and save it again.`);
  } finally {
    zip?.close();
  }
}

/** Whether an element is a piece of a cell's text, and not of its pronunciation guide. */
export const isTextRun = ({ name, parent }: Element): boolean => name === 't' && parent !== 'rPh';

/** Characters that XML cannot hold are written as `_x000D_`. */
export const unescaped = (text: string): string =>
  text
    .replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\r\n?/g, '\n');

export async function readWorkbook(path: string): Promise<Workbook> {
  const each = async (part: string | undefined, visit: (element: Element) => unknown): Promise<void> => {
    if (part) for await (const elements of elementsOf(path, part, MAX_HELD_MB)) elements.forEach(visit);
  };
  const links: { id: string; type: string; part: string }[] = [];
  await each('xl/_rels/workbook.xml.rels', ({ attributes: { Id: id = '', Type = '', Target = '' } }) =>
    links.push({ id, type: posix.basename(Type), part: posix.resolve('/xl', Target).slice(1) }),
  );
  const partOf = (type: string): string | undefined => links.find((link) => link.type === type)?.part;

  const book: Workbook = { sheets: [], strings: [], formats: [], countsFrom1904: false };
  await each('xl/workbook.xml', ({ name, attributes }) => {
    if (name === 'workbookPr') book.countsFrom1904 ||= ['1', 'true'].includes(attributes.date1904 ?? '');
    if (name !== 'sheet' || /hidden/i.test(attributes.state ?? '')) return;
    const linkId = Object.entries(attributes).find(([key]) => local(key) === 'id')?.[1];
    const link = links.find(({ id, type }) => id === linkId && type === 'worksheet');
    if (link) book.sheets.push({ name: attributes.name ?? '', part: link.part });
  });

  let text = '';
  await each(partOf('sharedStrings'), (element) => {
    if (isTextRun(element)) text += element.text;
    if (element.name !== 'si') return;
    book.strings.push(unescaped(text));
    text = '';
  });

  const patterns = new Map(BUILT_IN_FORMATS.flatMap(([pattern, ids]) => ids.map((id) => [String(id), pattern])));
  await each(partOf('styles'), ({ name, parent, attributes: { numFmtId = '', formatCode = '' } }) => {
    if (parent === 'numFmts') patterns.set(numFmtId, formatCode);
    if (name === 'xf' && parent === 'cellXfs') book.formats.push(patterns.get(numFmtId));
  });
  return book;
}
