import { isFilled, type Line, textOf } from './table.ts';

/** How far down a header is looked for, in lines that are not empty. */
export const HEADER_SEARCH_LINES = 30;

/** Makes `Product name`, `product_name` and `productName` one name. */
const plain = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]/gu, '');

/** The places of the columns that are named like an input. Those with its very name come before all others. */
export function columnsNamed(input: string, columns: string[]): number[] {
  const where = (fits: (name: string) => boolean): number[] => columns.flatMap((name, at) => (fits(name) ? [at] : []));
  const exact = where((name) => name === input);
  return exact.length > 0 ? exact : where((name) => name !== '' && plain(name) === plain(input));
}

export const namesIn = ({ cells }: Line): string[] => Array.from(cells, (cell) => textOf(cell).trim());

const widthOf = ({ cells }: Line): number => cells.filter(isFilled).length;

/** The line that names most of the inputs. If none names any, the first that is too wide to be a title. */
export function findHeader(lines: Line[], inputs: string[]): { header: Line | undefined; matches: number } {
  const top = lines.slice(0, HEADER_SEARCH_LINES);
  const counts = top.map((line) => inputs.filter((input) => columnsNamed(input, namesIn(line)).length > 0).length);
  const matches = Math.max(0, ...counts);
  const candidates = top.filter((_, at) => counts[at] === matches);
  const widest = Math.max(...candidates.map(widthOf));
  return { header: candidates.find((line) => widthOf(line) > widest / 2), matches };
}
