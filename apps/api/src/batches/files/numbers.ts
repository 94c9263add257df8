export type DecimalMark = '.' | ',';

/** How each mark's users write a number: whole, or in groups of three digits. */
const SPELLINGS: Record<DecimalMark, RegExp> = {
  '.': /^[+-]?(?=\.?\d)(\d*|[1-9]\d{0,2}([, '’]\d{3})+)(\.\d*)?(e[+-]?\d+)?$/i,
  ',': /^[+-]?(?=,?\d)(\d*|[1-9]\d{0,2}([. '’]\d{3})+)(,\d+)?(e[+-]?\d+)?$/i,
};

/** What a text means under each decimal mark that it can be read with. `1,234` has two meanings. */
export function readingsOf(text: string): { mark: DecimalMark; value: number }[] {
  const typed = text.normalize('NFKC').trim().replace('−', '-');
  const digits = typed.replace(/ ?%$/, '');
  return (['.', ','] as const)
    .filter((mark) => SPELLINGS[mark].test(digits))
    .map((mark) => {
      const value = Number(digits.replace(mark === '.' ? /[, '’]/g : /[. '’]/g, '').replace(',', '.'));
      return { mark, value: digits === typed ? value : Number((value / 100).toPrecision(15)) };
    });
}

/** The decimal mark that a column's numbers show beyond doubt, if they show just one. */
export function decimalMarkOf(texts: string[]): DecimalMark | undefined {
  const shown = new Set(texts.map(readingsOf).flatMap((readings) => (readings.length === 1 ? readings[0]?.mark : [])));
  return shown.size === 1 ? [...shown][0] : undefined;
}
