import * as z from 'zod';
import { formatNumber } from '../ui/format.ts';
import { type Notation, NUMBER_NOTATION } from '../values/draft.ts';
import { t } from './locales/index.ts';

/** What a zod schema allows of one value. */
export interface Bounds {
  type?: string;
  enum?: string[];
  minimum?: number;
  maximum?: number;
  default?: unknown;
  properties?: Record<string, Bounds>;
}

const described = new WeakMap<z.ZodType, Bounds>();

export function boundsOf(schema: z.ZodType, ...path: string[]): Bounds {
  if (!described.has(schema)) described.set(schema, z.toJSONSchema(schema, { io: 'input' }) as Bounds);
  return path.reduce((outer, name) => outer.properties?.[name] ?? {}, described.get(schema) ?? {});
}

/** "0 to 2", "1 or more". Zod bounds every whole number by the largest safe one, which is no news. */
export function rangeText({ minimum, maximum }: Bounds): string {
  if (minimum === undefined || minimum === Number.MIN_SAFE_INTEGER) return '';
  const from = formatNumber(minimum);
  const isOpen = maximum === undefined || maximum === Number.MAX_SAFE_INTEGER;
  return isOpen ? t('atLeast', { from }) : t('between', { from, to: formatNumber(maximum) });
}

/**
 * For numbers that belong to the file's shape. One out of range would make the draft impossible to save, so it is
 * refused as it is typed. `unit` is how many of the stored unit make one of the typed: 1000 for seconds.
 */
export function numberWithin(bounds: Bounds, unit = 1): Notation<number | undefined> {
  const { type, minimum = -Infinity, maximum = Infinity } = bounds;
  return {
    print: (value) => NUMBER_NOTATION.print(value === undefined ? value : value / unit),
    parse(text) {
      const typed = NUMBER_NOTATION.parse(text);
      if (typed === undefined) return undefined;
      const value = unit === 1 ? typed : Math.round(typed * unit);
      if (type === 'integer' && !Number.isInteger(value)) throw new Error(t('notWhole'));
      if (value >= minimum && value <= maximum) return value;
      const shown = unit === 1 ? bounds : { minimum: minimum / unit, maximum: Math.floor(maximum / unit) };
      throw new Error(t('outOfRange', { range: rangeText(shown) }));
    },
  };
}
