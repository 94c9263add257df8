import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { afterAll, describe, expect, test } from 'vitest';
import { workbook } from '../testing/workbook.ts';
import { openRowsFile } from './rows-file.ts';

const folder = await mkdtemp(join(tmpdir(), 'weir-rows-'));
afterAll(() => rm(folder, { recursive: true }));

const INPUTS = { item_name: { type: 'text' }, code: { type: 'text' }, price: { type: 'number' } };

/** The rows' inputs, or else the problems. */
async function read(content, inputs: object = INPUTS, reading = undefined) {
  const path = join(folder, 'rows');
  await writeFile(path, content);
  const [rows, problems] = [[], []];
  try {
    const file = await openRowsFile(path, inputs, reading);
    problems.push(...file.problems);
    for await (const row of file.rows()) {
      rows.push(row.inputs);
      problems.push(...row.problems);
    }
  } catch (error) {
    problems.push(error);
  }
  return problems.length > 0 ? problems.map(({ message }) => message).join('\n') : rows;
}

const column = async (type, ...cells) => {
  const rows = await read(stringify([['x', 'y'], ...cells.map((cell) => [cell, 1])]), { x: { type } });
  return Array.isArray(rows) ? rows.map(({ x }) => x) : rows;
};

const ROWS = [
  { item_name: '灯塔', code: '007', price: 1.5 },
  { item_name: 'two\nlines, "quoted"', code: '1e3', price: 1200 },
];
const CLEAN = 'item_name,code,price\n灯塔,007,1.5\n"two\nlines, ""quoted""",1e3,1200\n';
const SEMICOLONS = 'item_name;code;price\n灯塔;007;1,5\n"two\nlines, ""quoted""";1e3;1.200\n';

test.each([
  ['clean', CLEAN],
  ['with a BOM', `\ufeff${CLEAN}`],
  ['with no last line break', CLEAN.trim()],
  ['with CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['with CR', CLEAN.replaceAll('\n', '\r')],
  ['as UTF-16 with tabs', iconv.encode(SEMICOLONS.replaceAll(';', '\t'), 'utf16le', { addBOM: true })],
  ['as UTF-16BE', iconv.encode(CLEAN, 'utf16be', { addBOM: true })],
  ['as GBK', iconv.encode(CLEAN, 'gbk')],
  ['with semicolons and decimal commas', SEMICOLONS],
  ['with a sep= line', `sep=;\r\n${SEMICOLONS}`],
  ['under a title', `Prices, 2026\nExported;today\n,,\n${CLEAN}`],
  ['with empty rows', `\n\n${CLEAN.replace('\n灯', '\n,,\n \n灯')},,\n\n`],
  ['with its header spelled another way', CLEAN.replace('item_name,code,price', ' Item Name ,CODE,Price')],
  ['with spaces after commas', 'item_name, code, price\n灯塔, 007, 1.5\n"two\nlines, ""quoted""", 1e3, 1200'],
  ['with other columns', ',price,code,item_name,\n0,1.5,007,灯塔,\n1,"1,200",1e3,"two\nlines, ""quoted""",'],
  ['with its header repeated', CLEAN.replace('1.5\n', '1.5\nitem_name,code,price\n')],
  ['as JSON Lines', `\ufeff${ROWS.map((row) => JSON.stringify(row)).join('\r\n\r\n')}`],
  ['as XLSX', workbook({ Prices: [['Title'], [], ['Item name', 'Code', 'Price'], ...ROWS.map(Object.values)] })],
])('a file %s gives the same rows', async (_, content) => {
  expect(await read(content)).toEqual(ROWS);
});

test('any table survives any delimiter, line ending and encoding', async () => {
  const cell = fc
    .string({ unit: fc.constantFrom(...'ab0 ,;\t|"\n\'灯塔'), minLength: 1 })
    .filter((text) => text.trim());
  const inputs = { first: { type: 'text' }, second: { type: 'text' } };
  const saved = fc.record({
    rows: fc.array(fc.record({ first: cell, second: cell }), { minLength: 1 }),
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    ending: fc.constantFrom('\n', '\r\n'),
    encoding: fc.constantFrom('utf8', 'utf16', 'gbk'),
  });
  const property = fc.asyncProperty(saved, async ({ rows, delimiter, ending, encoding }) => {
    const text = stringify(rows, { header: true, delimiter }).replaceAll('\n', ending);
    expect(await read(iconv.encode(text, encoding), inputs)).toEqual(JSON.parse(JSON.stringify(rows)));
  });
  await fc.assert(property, { seed: 6, numRuns: 150 });
});

test('the encoding is found though the first character that shows it comes late', async () => {
  const rows = await read(iconv.encode(`x\r\n${'plain\r\n'.repeat(30_000)}狗`, 'gbk'), { x: { type: 'text' } });
  expect([rows.length, rows.at(-1)]).toEqual([30_001, { x: '狗' }]);
});

test('a single column keeps its commas and lone quotes', async () => {
  expect(await read('x\nHello, world\n5" disk\n', { x: { type: 'text' } })).toEqual([
    { x: 'Hello, world' },
    { x: '5" disk' },
  ]);
});

test.each([
  ['nothing', '', /is empty/],
  ['a missing column', 'item_name,code\na,b', /No column is matched to the input "price".*item_name, code/],
  ['a column twice', 'item_name,code,price,price\na,b,1,2', /2 columns are named like the input "price"/],
  ['a word for a number', `${CLEAN}\na,b,cheap`, /^Row 5: "price" is "cheap", which is not a number/],
  ['an empty cell', `${CLEAN}a,,1`, /^Row 4: "code" is empty/],
  ['a comma that is not quoted', `${CLEAN}a,b,1,5`, /^Row 4 has more cells than the header/],
  ['a quote that is never closed', `${CLEAN}"a,b,1\nc,d,2`, /^Row 4 has a quote/],
  ['a quote that swallows rows', `${CLEAN}"a,b,1\n"c",d,2`, /^Row 4 has a quote/],
  ['a number with two meanings', 'item_name;code;price\na;b;1.234', /^Row 2.*may mean 1.234 or 1234/],
  ['a line that is not JSON', `${JSON.stringify(ROWS[0])}\n\n{"a":`, /^Row 3 is not JSON/],
  ['a JSON array', JSON.stringify(ROWS), /^Row 1 begins a JSON array/],
  ['a comment above its JSON', `// Exported today\n${JSON.stringify(ROWS[0])}`, /^Row 1 is not JSON/],
  ['an id that JSON would round', '{"item_name":"a","code":12345678901234567890,"price":1}', /"code" has more digits/],
  ['an old workbook', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /old XLS/],
  ['half a workbook', workbook({ A: [['a']] }).subarray(0, 300), /workbook is damaged/],
  [
    'two encodings',
    Buffer.concat([Buffer.from(CLEAN + '灯塔,a,1\n'.repeat(20_000)), iconv.encode('Café,a,1\n', 'cp1252')]),
    /Line 20005 is not in the same encoding/,
  ],
])('a file with %s is refused with its cause', async (_, content, message) => {
  expect(await read(content)).toMatch(message);
});

describe('cells', () => {
  test.each([
    [
      'number',
      ['1,234.5', '1,234', '−3', ' 1e3 ', '12.5%', '１２', '1 000'],
      [1234.5, 1234, -3, 1000, 0.125, 12, 1000],
    ],
    ['number', ['0,125', '1,234', '1.000,5'], [0.125, 1.234, 1000.5]],
    ['number', ['1.234'], [1.234]],
    ['boolean', ['TRUE', 'no', '1', 'FALSCH', '是'], [true, false, true, false, true]],
    ['json', ['{"a":[1]}', 'null', '"x"'], [{ a: [1] }, null, 'x']],
    [
      'list<text>',
      ['["a","b"]', 'a, b\nc'],
      [
        ['a', 'b'],
        ['a, b', 'c'],
      ],
    ],
    ['list<number>', ['1\n2.5'], [[1, 2.5]]],
  ])('of type %s: %j', async (type, cells, values) => {
    expect(await column(type, ...cells)).toEqual(values);
  });

  test.each([
    ['number', '1,234', /may mean 1234 or 1.234/],
    ['number', '0x10', /not a number/],
    ['number', '12345678901234567890', /more digits/],
    ['boolean', 'maybe', /Write true or false/],
    ['json', 'plain', /is not JSON/],
    ['image', 'cat.png', /no file of that name is attached/],
  ])('of type %s do not take %j', async (type, cell, message) => {
    expect(await column(type, cell)).toMatch(message);
  });

  test('name attached files, with or without a folder', async () => {
    const rows = await read('x\nC:\\photos\\cat.png\n', { x: { type: 'image' } }, { files: { 'cat.png': 'the-id' } });
    expect(rows).toEqual([{ x: { id: 'the-id' } }]);
  });

  test('that are empty leave an input to its default', async () => {
    const inputs = { a: { type: 'text' }, b: { type: 'number', default: 1 } };
    expect(await read('a,b\nx,\ny', inputs)).toEqual([{ a: 'x' }, { a: 'y' }]);
    expect(await read('{"a":7,"b":null}\n{"a":"","b":"2"}', inputs)).toEqual([{ a: '7' }, { a: '', b: 2 }]);
  });
});

test('columns and the header can be chosen', async () => {
  const reading = { headerLine: 2, columns: { x: 1 } };
  expect(await read('a,b\nc,d\ne,f', { x: { type: 'text' } }, reading)).toEqual([{ x: 'f' }]);
});

describe('a workbook', () => {
  const TEXT = { x: { type: 'text' } };
  const styled = (style, value) => ({ attributes: `s="${style}"`, xml: `<v>${value}</v>` });
  const sheet = (cells, parts = {}) => workbook({ Data: [['x'], ...cells.map((cell) => [cell])] }, parts);
  const texts = async (...given) => (await read(sheet(...given), TEXT)).map(({ x }) => x);

  test('gives dates as ISO 8601, and numbers as they show', async () => {
    const cells = [styled(1, 45351), styled(2, 45351.75), styled(3, 0.5), styled(4, 7), styled(5, 0.25), 0.1 + 0.2];
    expect(await texts(cells, { formats: [14, 'd/m/yy h:mm', 20, '000', 9] })).toEqual([
      ...['2024-02-29', '2024-02-29 18:00:00', '12:00:00'],
      ...['007', '25%', '0.3'],
    ]);
    expect(await texts([styled(1, 43889)], { formats: [14], date1904: true })).toEqual(['2024-02-29']);
    expect(await read(sheet([styled(1, 0.256)], { formats: [9] }), { x: { type: 'number' } })).toEqual([{ x: 0.256 }]);
  });

  test('gives rich text whole, and a formula by its result', async () => {
    const strings = ['<r><t>東</t></r><r><t>京_x000D_\n&amp;</t></r><rPh><t>トウキョウ</t></rPh>'];
    const cells = [
      { attributes: 't="s"', xml: '<v>0</v>' },
      { attributes: 't="str"', xml: '<f>A1</f><v>x1</v>' },
      { xml: '<f>1+1</f><v>2</v>' },
    ];
    expect(await texts(cells, { strings })).toEqual(['東京\n&', 'x1', '2']);
  });

  test('names the formulas that have no result', async () => {
    const problems = await read(sheet([{ xml: '<f>1+1</f>' }, { attributes: 't="e"', xml: '<v>#REF!</v>' }]), TEXT);
    expect(problems).toMatch(/^Row 2: "x" is a formula with no saved result.*\nRow 3: "x" shows the error #REF!/);
  });

  test('is read from the visible sheet that has the inputs, or from the chosen one', async () => {
    const sheets = {
      Notes: [['About'], ['this']],
      Old: [['x'], ['old']],
      Now: [['x'], ['now']],
      Next: [['x'], ['next']],
    };
    const file = workbook(sheets, { hidden: ['Old'] });
    expect(await read(file, TEXT)).toEqual([{ x: 'now' }]);
    expect(await read(file, TEXT, { sheet: 'Next' })).toEqual([{ x: 'next' }]);
    expect(await read(file, TEXT, { sheet: 'Last' })).toMatch(/no sheet "Last". It has: Notes, Now, Next/);
  });
});
