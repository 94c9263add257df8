import { Context, type FilterImplOptions, Liquid, toValue } from 'liquidjs';

function print(rendered: unknown): string {
  const value = toValue(rendered);
  return typeof value === 'object' ? JSON.stringify(value) : String(value ?? '');
}

/** Filters that read their input and arguments as text. Liquid would give them "[object Object]". */
const TEXT_FILTERS = `append prepend upcase downcase capitalize strip lstrip rstrip strip_newlines strip_html split
  replace replace_first replace_last remove remove_first remove_last truncate truncatewords newline_to_br
  escape escape_once url_encode base64_encode`.split(/\s+/);

const asText = (value: unknown): unknown =>
  typeof toValue(value) === 'object' && toValue(value) ? print(value) : value;

type Filter = Extract<FilterImplOptions, (...args: never) => unknown>;

function printJsonInFilters(liquid: Liquid): void {
  const adapt = (name: string, adaptInput: (input: unknown) => unknown): void => {
    const filter = liquid.filters[name] as Filter;
    liquid.registerFilter(name, function (input, ...args) {
      return filter.call(this, adaptInput(input), ...args.map(asText));
    });
  };
  for (const name of TEXT_FILTERS) adapt(name, asText);
  adapt('join', (input) => [toValue(input) ?? []].flat().map(asText));
}

/** In Liquid's own context any path below `null` is `null`. Here it is missing, as a path below anything else is. */
export class TemplateContext extends Context {
  override readProperty(...[owner, key]: Parameters<Context['readProperty']>): unknown {
    return owner === null ? undefined : super.readProperty(owner, key);
  }
}

/** The one dialect of Liquid that validation and rendering share. */
export function createLiquid(): Liquid {
  const liquid = new Liquid({
    strictVariables: true,
    strictFilters: true,
    lenientIf: true,
    ownPropertyOnly: true,
    // Without a table of templates, `include` would read files.
    templates: {},
    outputEscape: print,
  });
  printJsonInFilters(liquid);
  return liquid;
}

let parser: Liquid | undefined;

/** The variables that a template takes from outside, in order of first use. Throws where it does not parse. */
export function templateVariables(source: string): string[] {
  if (!source.includes('{')) return [];
  parser ??= createLiquid();
  return parser.globalVariablesSync(source, { partials: false });
}

const PRINTED = /\{\{-?\s*(empty|blank|nil|null|true|false)(?![\p{L}\p{N}_-])/u;
/** Comparing with these is what they are for. Alone they are always true, and hold nothing. */
const TESTED =
  /\{%-?\s*(?:if|elsif|unless|case|echo|for\s+[^\s{]+\s+in)\s+(empty|blank)(?![\p{L}\p{N}_]|-[^%]|\s*[=!]=)/u;

/** Liquid reads these as constants, so `{{ empty }}` would print nothing and never show as a variable. */
export function literalUsedAsVariable(source: string): string | undefined {
  const live = source.replace(/\{%-?\s*(raw|comment)\s*-?%\}[\s\S]*?(\{%-?\s*end\1\s*-?%\}|$)/g, '');
  return (PRINTED.exec(live) ?? TESTED.exec(live))?.[1];
}
