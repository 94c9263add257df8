import { and, gte, lt, type SQL, type SQLWrapper } from 'drizzle-orm';

/** A UUIDv7 has 48 bits for its time. */
export const MAX_TIME_MS = 2 ** 48 - 1;

/** The lowest UUIDv7 of a moment. */
export function firstIdAt(timeMs: number): string {
  const hex = timeMs.toString(16).padStart(12, '0');
  return `${hex.slice(0, 8)}-${hex.slice(8)}-0000-0000-000000000000`;
}

/** A run's id begins with its time, so every index that ends in the id is an index by time too. */
export const acceptedWithin = (runId: SQLWrapper, since?: number, until?: number): SQL | undefined =>
  and(
    since === undefined ? undefined : gte(runId, firstIdAt(since)),
    until === undefined ? undefined : lt(runId, firstIdAt(until)),
  );
