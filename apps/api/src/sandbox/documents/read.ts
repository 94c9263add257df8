import { readFile, stat } from 'node:fs/promises';
import { fileTypeFromBuffer } from 'file-type';
import { Failure } from '../../failure.ts';
import type { DocumentFile } from '../protocol.ts';
import { withinLimit } from '../size.ts';
import { empty, locked, unsupported } from './refusals.ts';

const MAX_FILE_MB = 256;
const HEAD_BYTES = 4096;

/** Gives a document's text. `title` is how messages name the file. */
type Reader = (bytes: Buffer, title: string, file: DocumentFile) => Promise<string> | string;

/** Loads the file and the one library that it needs, and returns the work that remains. */
export async function prepareDocument(file: DocumentFile): Promise<() => Promise<string>> {
  const title = file.name ? `"${file.name}"` : 'The file';
  if ((await stat(file.path)).size > MAX_FILE_MB * 2 ** 20) {
    throw new Failure('TOO_LARGE', `${title} is over ${MAX_FILE_MB} MB, the most for a document. Split it into parts.`);
  }
  const bytes = await readFile(file.path);
  const read = await readerFor(bytes, title);
  return async () => {
    const text = await read(bytes, title, file);
    if (!/\S/.test(text)) throw empty(title);
    return withinLimit(text, `The text of ${file.name ? title : 'the file'}`);
  };
}

async function readerFor(bytes: Buffer, title: string): Promise<Reader> {
  const head = bytes.subarray(0, HEAD_BYTES);
  const start = head.toString('latin1', 0, 1024);
  if (start.startsWith('PK\x03\x04')) return (await import('./docx.ts')).readDocx;
  // PDF readers allow other bytes before the header, and some servers put them there.
  if (/^%PDF-|%PDF-\d\.\d\s+(%|\d+ \d+ obj)/.test(start)) return (await import('./pdf.ts')).loadPdfReader();

  // Text is ruled out first, because many signatures are plain letters: "BMW sales" starts like a bitmap.
  const { isText, readText } = await import('./text.ts');
  if (isText(head) && !start.startsWith('{\\rtf')) return readText;
  const extension = (await fileTypeFromBuffer(head))?.ext;
  if (extension !== 'cfb')
    throw unsupported(title, extension ? `a file of type ${extension.toUpperCase()}` : 'binary data');
  // Office keeps both its old formats and its encrypted files in this container.
  throw bytes.includes('EncryptedPackage', 0, 'utf16le')
    ? locked(title)
    : unsupported(title, 'in an old Office format, such as DOC');
}
