import { Failure } from '../failure.ts';

/** Trying again would end the same way. */
export const refusal = (message: string): Failure => new Failure('PROVIDER_REJECTED', message);

/** Trying again may work. */
export const outage = (message: string): Failure =>
  new Failure('PROVIDER_UNAVAILABLE', message, { remedy: 'transient' });

/** The error and its causes, outermost first. Libraries wrap what they catch. */
export function causesOf(error: unknown): Error[] {
  if (!(error instanceof Error)) return [];
  return [error, ...causesOf(error instanceof AggregateError ? error.errors[0] : error.cause)];
}
