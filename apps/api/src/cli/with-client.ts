import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isTRPCClientError } from '@trpc/client';
import type { AppRouter } from '../api/router.ts';
import { Refusal, SetupError } from '../refusal.ts';
import type { Client, Target } from './client.ts';

/** What Weir refused, as a message for the terminal. Any other error stays as it is. */
export function explained(error: unknown): unknown {
  if (error instanceof Refusal) return new SetupError(error.message);
  if (!isTRPCClientError<AppRouter>(error)) return error;
  const problems = error.data?.problems ?? [];
  const lines = problems.length > 0 ? problems.map(({ message }) => message) : [error.message];
  if (problems.some(({ code }) => code === 'MODEL_UNAVAILABLE')) {
    lines.push('Connections and default models can also come from --config FILE. A --dry-run needs none.');
  }
  return new SetupError(lines.join('\n'));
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

/** Whether other processes may be at work on the same runs. */
export const isShared = ({ server }: Target): boolean => Boolean(server || process.env.WEIR_DATABASE_URL);

/** For a command about work that is already saved: a mistyped folder is reported, and not made. */
export async function withSavedWork<T>(target: Target, work: (client: Client) => Promise<T>): Promise<T> {
  if (isShared(target) || existsSync(target.data)) return withClient(target, work);
  throw new SetupError(
    `There is no data folder ${resolve(target.data)}. Name one with --data, or a server with --server.`,
  );
}
