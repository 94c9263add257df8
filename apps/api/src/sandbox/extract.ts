import { compilePattern, LIMITS } from '@weir/core';
import { JSONPathEnvironment, type JSONValue } from 'json-p3';
import { Failure } from '../failure.ts';
import { tooLarge } from './size.ts';
import { clip } from './wording.ts';

const jsonPaths = new JSONPathEnvironment({ maxRecursionDepth: LIMITS.jsonDepth + 2 });

export function extractByPattern(pattern: string, text: string): string {
  const match = compilePattern(pattern).exec(text);
  if (!match) {
    throw new Failure(
      'EXTRACT_EMPTY',
      `The pattern ${clip(pattern, 200)} matches nothing in the text ${JSON.stringify(clip(text, 80))}.`,
    );
  }
  return match[1] ?? match[0];
}

export function extractByPath(path: string, value: unknown): unknown {
  const query = jsonPaths.compile(path);
  const matches: unknown[] = [];
  // A path such as `$..*` repeats each value for every ancestor, so the result can far outgrow the input.
  let bytes = 0;
  for (const node of query.lazyQuery(value as JSONValue)) {
    if (query.singularQuery()) return node.value;
    bytes += Buffer.byteLength(JSON.stringify(node.value)) + 1;
    if (bytes > LIMITS.valueBytes) throw tooLarge('The list of matches');
    matches.push(node.value);
  }
  if (matches.length > 0) return matches;
  throw new Failure(
    'EXTRACT_EMPTY',
    `The path ${clip(path, 200)} finds nothing in the input ${clip(JSON.stringify(value), 120)}`,
  );
}
