const folded = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{Diacritic}/gu, '')
    .toLowerCase();

/** Whether a text has every word of the query, in any order, case or width. */
export function matcher(query: string): (text: string) => boolean {
  const words = folded(query).split(/\s+/).filter(Boolean);
  return (text) => {
    const searched = words.length > 0 ? folded(text) : '';
    return words.every((word) => searched.includes(word));
  };
}
