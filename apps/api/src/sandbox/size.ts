import { LIMITS } from '@weir/core';
import { Failure } from '../failure.ts';

export const tooLarge = (subject: string): Failure =>
  new Failure(
    'TOO_LARGE',
    `${subject} is over ${LIMITS.valueBytes / 2 ** 20} MB, the most that a port carries. Split the work into smaller parts.`,
  );

/** Gives the text back if a port can carry it. */
export function withinLimit(text: string, subject: string): string {
  if (text.length > LIMITS.valueBytes || Buffer.byteLength(text) > LIMITS.valueBytes) throw tooLarge(subject);
  return text;
}
