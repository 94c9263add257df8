import { TRPCError } from '@trpc/server';
import { z } from 'zod';
import { log } from '../log.ts';
import { Refusal } from '../refusal.ts';
import { driverError, isDiskFull, notStored } from '../store/unavailable.ts';

function badRequest({ issues }: z.ZodError): Refusal {
  const faults = issues.map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message));
  return new Refusal('BAD_REQUEST', faults.join('; '));
}

/** What a client is told of any error. One that nobody foresaw is logged, and its details stay on the server. */
export function toRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof z.ZodError) return badRequest(error);
  if (error instanceof TRPCError && error.code !== 'INTERNAL_SERVER_ERROR') {
    return error.cause instanceof z.ZodError ? badRequest(error.cause) : new Refusal(error.code, error.message);
  }
  if (isDiskFull(error)) return notStored(error);
  log.error({ err: driverError(error) }, 'A request failed.');
  return new Refusal('INTERNAL_SERVER_ERROR', "Something went wrong in Weir. The server's log has the details.");
}
