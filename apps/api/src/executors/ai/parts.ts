import type { Target } from '../../connections/models.ts';
import type { Attempt } from '../attempt.ts';

const finishedParts = new WeakMap<object, { ref: string; results: unknown[] }>();

/**
 * Does work that takes several calls, in order. Parts that were paid for are remembered while the server runs, so an
 * attempt after a failed one goes on from the part that failed.
 */
export async function inParts<Part, Result>(
  { unit }: Attempt,
  { ref }: Target,
  parts: Part[],
  work: (part: Part) => Promise<Result>,
): Promise<Result[]> {
  const earlier = finishedParts.get(unit);
  const results = (earlier?.ref === ref ? earlier.results : []) as Result[];
  finishedParts.set(unit, { ref, results });
  for (const part of parts.slice(results.length)) results.push(await work(part));
  finishedParts.delete(unit);
  return results;
}
