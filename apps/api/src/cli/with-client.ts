import { isTRPCClientError } from '@trpc/client';
import type { AppRouter } from '../api/router.ts';
import { Refusal, SetupError } from '../refusal.ts';
import type { Client, Target } from './client.ts';

/** What Weir refused, as a message for the terminal. Any other error stays as it is. */
export function explained(error: unknown): unknown {
  if (error instanceof Refusal) return new SetupError(error.message);
  if (!isTRPCClientError<AppRouter>(error)) return error;
  return new SetupError(error.data?.problems?.map(({ message }) => message).join('\n') || error.message);
}

export async function withClient<T>(target: Target, work: (client: Client) => Promise<T>): Promise<T> {
  const client = target.server
    ? (await import('./remote-client.ts')).remoteClient(target.server)
    : await (await import('./local-client.ts')).localClient(target);
  try {
    return await work(client);
  } catch (error) {
    throw explained(error);
  } finally {
    await client.close();
  }
}
