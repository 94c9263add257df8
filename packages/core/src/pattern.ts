/** A user's regular expression. Unicode mode comes first, for `\p{…}`; it refuses loose escapes such as `\-`. */
export function compilePattern(pattern: string): RegExp {
  try {
    return new RegExp(pattern, 'u');
  } catch (error) {
    if (/\\[pPu]\{/.test(pattern)) throw error;
    return new RegExp(pattern);
  }
}
