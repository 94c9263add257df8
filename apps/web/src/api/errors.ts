import { isTRPCClientError } from '@trpc/client';

/** The tRPC code of a refusal, such as `NOT_FOUND` or `CONFLICT`. */
export const errorCode = (error: unknown): string | undefined =>
  isTRPCClientError(error) ? error.data?.code : undefined;

/** The call got no answer from Weir at all, so trying again may help. */
export const isUnreachable = (error: unknown): boolean => isTRPCClientError(error) && !error.data;
