import { strToU8, zipSync } from 'fflate';

interface Parts {
  /** The inside of each `<si>`. */
  strings?: string[];
  /** Each cell style's number format: a built-in id, or a pattern. Style 0 is the general one. */
  formats?: (number | string)[];
  date1904?: boolean;
  hidden?: string[];
}

/** A cell is text, a number, nothing, or its own XML. */
type Cell = string | number | undefined | { attributes?: string; xml: string };

function cellXml(cell: Cell, reference: string) {
  if (cell === undefined) return '';
  if (typeof cell === 'number') return `<c r="${reference}"><v>${cell}</v></c>`;
  if (typeof cell === 'string') return `<c r="${reference}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  return `<c r="${reference}" ${cell.attributes ?? ''}>${cell.xml}</c>`;
}

const rowXml = (cells: Cell[], at: number) =>
  `<row r="${at + 1}">${cells.map((cell, column) => cellXml(cell, `${String.fromCharCode(65 + column)}${at + 1}`)).join('')}</row>`;

/** An XLSX file, with its sheets before the parts that they need, as Excel orders them. */
export function workbook(
  sheets: Record<string, Cell[][]>,
  { strings = [], formats = [], date1904, hidden = [] }: Parts = {},
) {
  const names = Object.keys(sheets);
  const link = (id: string, type: string, target: string) =>
    `<Relationship Id="${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/>`;
  const parts: Record<string, string> = {};
  for (const [at, rows] of Object.values(sheets).entries())
    parts[`xl/worksheets/sheet${at}.xml`] =
      `<worksheet><sheetData>${rows.map(rowXml).join('')}</sheetData></worksheet>`;
  const sheetList = names.map(
    (name, at) => `<sheet name="${name}" r:id="s${at}" state="${hidden.includes(name) ? 'hidden' : 'visible'}"/>`,
  );
  parts['xl/workbook.xml'] =
    `<workbook><workbookPr date1904="${date1904 ? 1 : 0}"/><sheets>${sheetList.join('')}</sheets></workbook>`;
  const links = [
    ...names.map((_, at) => link(`s${at}`, 'worksheet', `worksheets/sheet${at}.xml`)),
    link('strings', 'sharedStrings', 'sharedStrings.xml'),
    link('styles', 'styles', '/xl/styles.xml'),
  ];
  parts['xl/_rels/workbook.xml.rels'] = `<Relationships>${links.join('')}</Relationships>`;
  parts['xl/sharedStrings.xml'] = `<sst>${strings.map((xml) => `<si>${xml}</si>`).join('')}</sst>`;
  const patterns = formats.map((code, at) =>
    typeof code === 'string' ? `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>` : '',
  );
  const styles = formats.map((code, at) => `<xf numFmtId="${typeof code === 'string' ? 164 + at : code}"/>`);
  parts['xl/styles.xml'] =
    `<styleSheet><numFmts>${patterns.join('')}</numFmts><cellXfs><xf numFmtId="0"/>${styles.join('')}</cellXfs></styleSheet>`;
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))));
}
