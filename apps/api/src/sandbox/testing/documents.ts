import { strToU8, zipSync } from 'fflate';

const LATIN_FONT = '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>';
/** Not embedded, so its text can only be read with the GB1 character maps. */
const CHINESE_FONT = `<< /Type /Font /Subtype /Type0 /BaseFont /SimSun /Encoding /UniGB-UTF16-H /DescendantFonts [
  << /Type /Font /Subtype /CIDFontType2 /BaseFont /SimSun
     /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 4 >>
     /FontDescriptor << /Type /FontDescriptor /FontName /SimSun /Flags 4 >> >> ] >>`;

/** A PDF with one page for each text. An empty text gives a page with no text layer, as in a scan. */
export function makePdf(pages: string[], { chinese = false, locked = false } = {}): Buffer {
  const encode = (line: string) => (chinese ? Buffer.from(line, 'utf16le').swap16() : Buffer.from(line, 'latin1'));
  const show = (line: string) => `<${encode(line).toString('hex')}> Tj T*`;
  const pageObjects = pages.flatMap((text, index) => {
    const drawing = text ? `BT /Body 10 Tf 14 TL 50 790 Td ${text.split('\n').map(show).join(' ')} ET` : '';
    return [
      `<< /Type /Page /Parent 2 0 R /Contents ${5 + index * 2} 0 R >>`,
      `<< /Length ${drawing.length} >>\nstream\n${drawing}\nendstream`,
    ];
  });
  const kids = pages.map((_, index) => `${4 + index * 2} 0 R`).join(' ');
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${kids}] /MediaBox [0 0 595 842] /Resources << /Font << /Body 3 0 R >> >> >>`,
    chinese ? CHINESE_FONT : LATIN_FONT,
    ...pageObjects,
  ];
  const hash = `<${'5a'.repeat(32)}>`;
  const lock = `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${hash} /U ${hash} >>`;
  return assemblePdf(objects, locked ? lock : '');
}

/** Numbers the objects from 1, the first being the catalog, and adds the table of their offsets. */
export function assemblePdf(objects: string[], trailerEntries = ''): Buffer {
  let file = '%PDF-1.7\n';
  const entries = objects.map((object, index) => {
    const entry = `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
    return entry;
  });
  const size = objects.length + 1;
  const table = `xref\n0 ${size}\n0000000000 65535 f \n${entries.join('')}`;
  const trailer = `trailer\n<< /Root 1 0 R /Size ${size} ${trailerEntries} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + trailer, 'latin1');
}

const WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';

/** A DOCX of paragraphs (texts) and tables (lists of rows). Footnotes hang from a last paragraph. */
export function makeDocx(blocks: (string | string[][])[], footnotes: string[] = []): Buffer {
  const paragraph = (text: string) =>
    `<w:p><w:r><w:t>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</w:t></w:r></w:p>`;
  const row = (cells: string[]) => `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join('')}</w:tr>`;
  const body = blocks.map((block) =>
    typeof block === 'string' ? paragraph(block) : `<w:tbl>${block.map(row).join('')}</w:tbl>`,
  );
  const marks = footnotes.map((_, id) => `<w:r><w:footnoteReference w:id="${id}"/></w:r>`);
  const notes = footnotes.map((text, id) => `<w:footnote w:id="${id}">${paragraph(text)}</w:footnote>`);
  return makeZip({
    '[Content_Types].xml': `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`,
    'word/document.xml': `<w:document ${WORD}><w:body>${body.join('')}<w:p>${marks.join('')}</w:p></w:body></w:document>`,
    'word/footnotes.xml': `<w:footnotes ${WORD}>${notes.join('')}</w:footnotes>`,
  });
}

export const makeZip = (files: Record<string, string>): Buffer =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)]))));
