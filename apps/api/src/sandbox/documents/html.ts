import { compile, type FormatCallback } from 'html-to-text';

/** A row is one line, with bars between its cells. One with a single cell is only layout, and keeps its lines. */
const tableRow: FormatCallback = (row, walk, builder) => {
  const cells = row.children.filter(({ name }) => name === 'td' || name === 'th');
  builder.openBlock({ leadingLineBreaks: 1 });
  for (const [index, cell] of cells.entries()) {
    if (index > 0) builder.addLiteral(' | ');
    walk(cell.children, builder);
  }
  builder.closeBlock({
    trailingLineBreaks: 1,
    blockTransform: (text) => (cells.length > 1 ? text.replace(/\s+/g, ' ').trim() : text),
  });
};

const line: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 1 });
  walk(element.children, builder);
  builder.closeBlock({ trailingLineBreaks: 1 });
};

const UNSEEN = ['title', 'script', 'style', 'template', 'svg', 'img', '[hidden]'];
/** The arrows that lead from a DOCX note back to its place in the text. */
const BACK_LINKS = ['a[href^="#footnote-ref-"]', 'a[href^="#endnote-ref-"]'];

const convert = compile({
  wordwrap: false,
  // The library would cut longer input short.
  limits: { maxInputLength: Number.POSITIVE_INFINITY },
  formatters: { tableRow, line },
  selectors: [
    ...[...UNSEEN, ...BACK_LINKS].map((selector) => ({ selector, format: 'skip' })),
    ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((selector) => ({ selector, format: 'paragraph' })),
    ...['dt', 'dd', 'caption', 'figcaption', 'td > p', 'th > p'].map((selector) => ({ selector, format: 'line' })),
    { selector: 'a', format: 'inline' },
    { selector: 'table', format: 'paragraph' },
    { selector: 'tr', format: 'tableRow' },
  ],
});

export const htmlToText = (html: string): string => convert(html).trim();
