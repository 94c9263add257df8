import { Refusal } from '../refusal.ts';

const DISK_FULL_CODES = [
  'ENOSPC',
  'EDQUOT',
  'EFBIG',
  'SQLITE_FULL',
  'SQLITE_IOERR_WRITE',
  'SQLITE_IOERR_SHMSIZE',
  '53100',
];

/** drizzle wraps a driver's error in one that quotes the query and all of its values. */
export function driverError(error: unknown): Error & { code?: string } {
  const inner = error instanceof Error ? error : new Error(String(error));
  return inner.cause instanceof Error ? driverError(inner.cause) : inner;
}

export const isDiskFull = (error: unknown): boolean => DISK_FULL_CODES.includes(driverError(error).code ?? '');

/** Tells a client that its request was not stored. */
export function notStored(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const cause = isDiskFull(error)
    ? 'the disk is full. Free some space'
    : `${driverError(error).message}. Check the database`;
  return new Refusal('SERVICE_UNAVAILABLE', `Weir could not store this, because ${cause}, then try again.`);
}
