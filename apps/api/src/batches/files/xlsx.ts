import { format, isDateFormat } from 'numfmt';
import { findHeader, HEADER_SEARCH_LINES } from './header.ts';
import { type Cell, firstLines, isFilled, type Line, type Table, unreadable } from './table.ts';
import { type Element, elementsOf, isTextRun, readWorkbook, unescaped, type Workbook } from './workbook.ts';

const DAYS_FROM_1900_TO_1904 = 1462;
const LAST_COLUMN = 16_383;

/** What the elements inside a cell said. */
interface Content {
  value?: string;
  inline?: string;
  hasFormula?: boolean;
}

/** A date is written as ISO 8601, since how it looks depends on who opens the file. */
function dateText(serial: number, pattern: string, { countsFrom1904 }: Workbook): string {
  if (/\[[hms]+\]/i.test(pattern)) return format('[h]:mm:ss', serial);
  if (serial < 1) return format('hh:mm:ss', serial);
  const days = serial + (countsFrom1904 ? DAYS_FROM_1900_TO_1904 : 0);
  return format(Number.isInteger(days) ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm:ss', days);
}

function numberCell(stored: string, pattern: string | undefined, book: Workbook): Cell {
  // Excel keeps 15 digits. Those beyond are the noise of binary fractions.
  const value = Number(/^\d+$/.test(stored) ? stored : Number(stored).toPrecision(15));
  if (!pattern || /^(general|@)$/i.test(pattern)) return { value, text: String(value) };
  if (isDateFormat(pattern)) {
    const text = dateText(value, pattern, book);
    return { value: text, text };
  }
  return { value, text: format(pattern, value, { throws: false, invalid: String(value) }).trim() };
}

function cellOf({ t: type, s: style }: Element['attributes'], content: Content, book: Workbook): Cell {
  const { value, inline, hasFormula } = content;
  if (inline !== undefined) return unescaped(inline);
  if (type === 'str' && value !== undefined) return unescaped(value);
  if (!value) return hasFormula ? { fault: 'is a formula with no saved result. Open it in Excel and save it.' } : '';
  if (type === 's') return book.strings[Number(value)] ?? '';
  if (type === 'b') return { value: value === '1', text: value === '1' ? 'TRUE' : 'FALSE' };
  if (type === 'e') return { fault: `shows the error ${value}. Mend its formula.` };
  if (type === 'd') return value.replace(/T00:00:00(\.0+)?Z?$/, '').replace('T', ' ');
  return numberCell(value, book.formats[Number(style ?? 0)], book);
}

/** `C7` is in column 2. */
const columnOf = (reference: string): number =>
  [...reference.replace(/\d+$/, '')].reduce((sum, letter) => sum * 26 + Number.parseInt(letter, 36) - 9, 0) - 1;

async function* readLines(path: string, book: Workbook, part: string): AsyncIterable<Line> {
  let [line, column] = [0, -1];
  let cells: Cell[] = [];
  let content: Content = {};
  for await (const elements of elementsOf(path, part)) {
    for (const element of elements) {
      const { name, parent, attributes, text } = element;
      if (name === 'v') content.value = text;
      else if (name === 'f') content.hasFormula = true;
      else if (isTextRun(element)) content.inline = (content.inline ?? '') + text;
      else if (name === 'c') {
        column = attributes.r ? columnOf(attributes.r) : column + 1;
        const cell = cellOf(attributes, content, book);
        if (cell !== '' && column <= LAST_COLUMN) cells[column] = cell;
        content = {};
      } else if (name === 'row' && parent === 'sheetData') {
        line = Number(attributes.r ?? line + 1);
        if (cells.some(isFilled)) yield { line, cells };
        [cells, column] = [[], -1];
      }
    }
  }
}

/** Unless a sheet is named, it takes the first of those whose header names most inputs. */
export async function openXlsx(path: string, inputs: string[], wanted: string | undefined): Promise<Table> {
  const book = await readWorkbook(path);
  const sheets = book.sheets.map(({ name }) => name);
  if (sheets.length === 0) throw unreadable('The file is not an XLSX workbook. Save it as XLSX or CSV.');

  let best: { score: number; name: string; part: string } | undefined;
  for (const sheet of book.sheets.filter(({ name }) => name === (wanted ?? name))) {
    const lines = await firstLines(readLines(path, book, sheet.part), HEADER_SEARCH_LINES);
    const score = lines.length > 1 ? findHeader(lines, inputs).matches : -1;
    if (!best || score > best.score) best = { score, ...sheet };
  }
  if (!best) throw unreadable(`The workbook has no sheet "${wanted}". It has: ${sheets.join(', ')}.`);
  const { name, part } = best;
  return { sheets, sheet: name, lines: () => readLines(path, book, part) };
}
