import { Liquid, toValue } from 'liquidjs';

function print(rendered: unknown): string {
  const value = toValue(rendered);
  return typeof value === 'object' ? JSON.stringify(value) : String(value ?? '');
}

/** The one dialect of Liquid that validation and rendering share. */
export function createLiquid(): Liquid {
  return new Liquid({
    strictVariables: true,
    strictFilters: true,
    lenientIf: true,
    ownPropertyOnly: true,
    // Without a table of templates, `include` would read files.
    templates: {},
    outputEscape: print,
  });
}

let parser: Liquid | undefined;

/** The variables that a template takes from outside, in order of first use. Throws where it does not parse. */
export function templateVariables(source: string): string[] {
  if (!source.includes('{')) return [];
  parser ??= createLiquid();
  return parser.globalVariablesSync(source, { partials: false });
}

/** Liquid reads these as constants, so `{{ empty }}` would print nothing and never show as a variable. */
export function printedLiteral(source: string): string | undefined {
  return /\{\{-?\s*(empty|blank|nil|null|true|false)(?![\p{L}\p{N}_-])/u.exec(
    source.replace(/\{%-?\s*(raw|comment)\s*-?%\}[\s\S]*?(\{%-?\s*end\1\s*-?%\}|$)/g, ''),
  )?.[1];
}
