import { LIMITS } from '@weir/core';
import { Failure } from '../../failure.ts';
import { withinLimit } from '../size.ts';
import { clip } from '../wording.ts';
import type { Realm } from './realm.ts';

/** The first part of a result that JSON cannot hold. */
interface Flaw {
  readonly kind: string;
  readonly path: readonly (string | number)[];
}

/**
 * Runs inside the realm, and gives a value's JSON or its `Flaw`. `JSON.stringify` alone would turn flaws into `null`
 * or `{}` without a word.
 */
const SERIALIZER = `((stringify, ancestors) => {
  const flaw = (kind) => ({ kind, path: [] });
  function inspect(value) {
    const type = typeof value;
    if (type === 'string' || type === 'boolean' || value === null) return;
    if (type === 'number') return isFinite(value) ? undefined : flaw(String(value));
    if (type !== 'object') return flaw(type);
    if (value instanceof Date && isNaN(value)) return flaw('date');
    if (typeof value.toJSON === 'function') return inspect(value.toJSON());
    if (value[Symbol.toStringTag] || value instanceof RegExp || value instanceof Error) return flaw(value[Symbol.toStringTag] ?? value.constructor.name);
    if (ancestors.includes(value)) return flaw('cycle');
    if (ancestors.push(value) > ${LIMITS.jsonDepth}) return flaw('depth');
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      const found = inspect(value[key]);
      if (found) return found.path.unshift(key), found;
    }
    ancestors.pop();
  }
  return (value) => inspect(value) ?? stringify(value);
})(JSON.stringify, [])`;

const FLAWS: Record<string, string> = {
  undefined: 'is undefined. Use null for a missing value.',
  NaN: 'is NaN. Check the numbers that it is computed from.',
  Infinity: 'is Infinity. Check for a division by zero.',
  '-Infinity': 'is -Infinity. Check for a division by zero.',
  function: 'is a function. Call it, and return what it gives.',
  bigint: 'is a BigInt. Convert it with Number() or String().',
  date: 'is an invalid date. Check the text that it is made from.',
  cycle: 'contains itself. Remove the circular reference.',
  Promise: 'is a promise. Scripts cannot wait: return the value itself.',
};

export function runScript(realm: Realm, code: string): string {
  const subject = "The script's result";
  // Before the user's code runs, which may replace what it relies on.
  const serialize = realm.evaluate(SERIALIZER, subject);
  const result = realm.run(code, 'The script');
  const text = realm.readText(result);
  if (text !== undefined) return JSON.stringify(withinLimit(text, subject));
  const outcome = realm.read(realm.call(serialize, [result], subject));
  // An empty text is how the engine says that it had no memory left to copy the JSON out.
  if (outcome === '') throw new Failure('TOO_LARGE', `${subject} is too large. Return less data.`);
  if (typeof outcome === 'string') return withinLimit(outcome, subject);
  throw explain(outcome as Flaw);
}

function explain({ kind, path }: Flaw): Failure {
  if (kind === 'depth') {
    return new Failure('TOO_LARGE', `The script's result is nested over ${LIMITS.jsonDepth} deep. Make it flatter.`);
  }
  if (kind === 'undefined' && path.length === 0) {
    return new Failure('OUTPUT_TYPE', 'The script returned nothing (undefined). End it with "return" and a value.');
  }
  const steps = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('');
  const problem = FLAWS[kind] ?? `is of type ${kind}. Convert it to a plain object, a list or text.`;
  return new Failure('OUTPUT_TYPE', `The script's result is not JSON: result${clip(steps, 200)} ${problem}`);
}
