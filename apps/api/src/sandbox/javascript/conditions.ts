import { Failure } from '../../failure.ts';
import type { Check } from '../protocol.ts';
import { clip } from '../wording.ts';
import type { Realm } from './realm.ts';

/** Expressions after the first true one are not evaluated. */
export const firstTrue = (realm: Realm, expressions: readonly string[]): number =>
  expressions.findIndex((expression, index) => holds(realm, expression, `Case ${index + 1}`));

/** The messages of the checks that are false. */
export const failedChecks = (realm: Realm, checks: readonly Check[]): string[] =>
  checks
    .filter(({ when }, index) => !holds(realm, when, `Check ${index + 1}`))
    .map(({ when, message }) => message || `This must be true: ${when}`);

function holds(realm: Realm, expression: string, label: string): boolean {
  const subject = `${label} (${clip(expression, 80)})`;
  // The line break ends a trailing comment.
  const result = realm.run(`return (${expression}\n)`, subject);
  const type = realm.typeOf(result);
  if (type === 'boolean') return realm.read(result) === true;
  throw new Failure(
    'SCRIPT_ERROR',
    `${subject} must be true or false, but its type is ${type}. Use a comparison, or wrap it in Boolean().`,
  );
}
