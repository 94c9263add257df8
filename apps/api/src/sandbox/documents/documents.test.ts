import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { afterAll, expect, test } from 'vitest';
import { placeholderImage } from '../../executors/placeholders/index.ts';
import { makeDocx, makePdf, makeZip } from '../testing/documents.ts';
import { failure, PATIENT, sharedSandbox } from '../testing/sandbox.ts';

const sandbox = sharedSandbox();
const dir = await mkdtemp(join(tmpdir(), 'weir-documents-'));
afterAll(() => rm(dir, { recursive: true }));

async function read(bytes, labels = { mime: 'application/pdf', name: 'upload.pdf' }) {
  const path = join(dir, 'document');
  await writeFile(path, bytes);
  return sandbox.document({ path, ...labels }, PATIENT);
}

const CHINESE = '河流监测报告：本月的水位比上个月高，水质没有明显的变化。';
const FRENCH = 'Le débit de la rivière a baissé cet été, et l’eau est restée très claire près du barrage.';
const OFFICE_CONTAINER = Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.alloc(600)]);
const PAGE = `<!DOCTYPE html><html><head><title>Tab</title><style>p{}</style></head><body><h1>Flow &amp; level</h1>
  <script>hidden()</script><p>See <a href="/more">more</a>.</p>
  <table><tr><th>Site</th><th>pH</th></tr><tr><td></td><td>7</td></tr></table></body></html>`;

test.each([
  ['a PDF', makePdf(['One\nTwo (2)', '', 'Three']), 'One\nTwo (2)\n\nThree'],
  ['a PDF after stray bytes', Buffer.concat([Buffer.from('\ufeff\r\n'), makePdf(['One'])]), 'One'],
  ['a Chinese PDF with no embedded font', makePdf([CHINESE], { chinese: true }), CHINESE],
  [
    'a DOCX',
    makeDocx(
      [
        'a < b',
        [
          ['A', 'B'],
          ['C', 'D'],
        ],
        'End',
      ],
      ['Note'],
    ),
    'a < b\n\nA | B\nC | D\n\nEnd\n\n[1]\n\n 1. Note',
  ],
  ['HTML', PAGE, 'Flow & level\n\nSee more.\n\nSite | pH\n| 7'],
  ['text that starts like a bitmap', 'BMW sales\r\n  <b>rose</b>\n', 'BMW sales\n  <b>rose</b>\n'],
  ['text about PDFs', 'They start with %PDF-1.7 and end with %%EOF.', 'They start with %PDF-1.7 and end with %%EOF.'],
  ['UTF-8 with a BOM', '\ufeffé', 'é'],
  ['UTF-16LE', iconv.encode(CHINESE, 'utf16le', { addBOM: true }), CHINESE],
  ['UTF-16BE', iconv.encode(FRENCH, 'utf16be', { addBOM: true }), FRENCH],
  ['GBK', iconv.encode(CHINESE, 'gbk'), CHINESE],
  ['Windows-1252', iconv.encode(FRENCH, 'windows-1252'), FRENCH],
])('reads %s, whatever its label says', async (_, bytes, text) => {
  expect(await read(bytes)).toBe(text);
});

test('a fragment of HTML is read as its label says', async () => {
  expect(await read('<p>Hi</p>', { name: 'part.HTM' })).toBe('Hi');
  expect(await read('<p>Hi</p>', { name: 'notes.md' })).toBe('<p>Hi</p>');
});

test('reads every page of a long PDF', async () => {
  const pages = Array.from({ length: 500 }, (_, index) => `Page ${index}`);
  expect(await read(makePdf(pages))).toBe(pages.join('\n\n'));
});

test('reads the example report', async () => {
  const text = await read(await readFile(new URL('../../../../../examples/files/report.pdf', import.meta.url)));
  expect(text).toMatch(/^River monitoring report.*Page 2 of 2$/s);
});

test.each([
  ['a scan', () => makePdf(['', '']), 'EXTRACT_EMPTY', 'it is a scan'],
  ['an empty file', () => '', 'EXTRACT_EMPTY', 'no text'],
  ['an empty DOCX', () => makeDocx([]), 'EXTRACT_EMPTY', 'no text'],
  ['a locked PDF', () => makePdf(['Secret'], { locked: true }), 'EXTRACT_FAILED', '"upload.pdf" needs a password'],
  [
    'a locked DOCX',
    () => Buffer.concat([OFFICE_CONTAINER, Buffer.from('EncryptedPackage', 'utf16le')]),
    'EXTRACT_FAILED',
    'password',
  ],
  ['half a PDF', () => makePdf(['One']).subarray(0, 200), 'EXTRACT_FAILED', 'damaged or incomplete PDF'],
  ['half a DOCX', () => makeDocx(['One']).subarray(0, 300), 'EXTRACT_FAILED', 'damaged or incomplete DOCX'],
  ['a DOC', () => OFFICE_CONTAINER, 'EXTRACT_FAILED', 'old Office format'],
  ['RTF', () => '{\\rtf1 Hi}', 'EXTRACT_FAILED', 'type RTF'],
  ['a picture', () => placeholderImage().bytes, 'EXTRACT_FAILED', 'type PNG'],
  ['a spreadsheet', () => makeZip({ 'xl/workbook.xml': '<a/>' }), 'EXTRACT_FAILED', 'other than DOCX'],
  [
    'a zip bomb',
    () => makeZip({ 'word/document.xml': ' '.repeat(65 * 2 ** 20) }),
    'TOO_LARGE',
    'unpacks to over 64 MB',
  ],
  ['too much text', () => 'x'.repeat(2 ** 24 + 1), 'TOO_LARGE', '16 MB'],
])('refuses %s', async (_, make, code, message) => {
  await expect(read(make())).rejects.toMatchObject(failure(code, message));
});
