import type { Provider } from './capabilities.ts';
import { baseUrlOf } from './catalog.ts';
import type { Connection, HttpConnectionType } from './connection.ts';
import type { Account } from './http/client.ts';

/** Each is imported on first use, so that a server which calls no provider loads none of their libraries. */
const ADAPTERS: Record<HttpConnectionType, () => Promise<{ open(account: Account): Provider }>> = {
  'openai-compatible': () => import('./adapters/openai-compatible.ts'),
  openai: () => import('./adapters/openai.ts'),
  anthropic: () => import('./adapters/anthropic.ts'),
  google: () => import('./adapters/google.ts'),
  dashscope: () => import('./adapters/dashscope.ts'),
  elevenlabs: () => import('./adapters/elevenlabs.ts'),
  replicate: () => import('./adapters/replicate.ts'),
  fal: () => import('./adapters/fal.ts'),
};

/** Keep the result while the connection is unchanged: it remembers what the server has refused. It needs no closing. */
export async function openProvider(connection: Connection): Promise<Provider> {
  if (connection.type === 'command') return (await import('./adapters/command.ts')).open(connection);
  const adapter = await ADAPTERS[connection.type]();
  return adapter.open({ baseUrl: baseUrlOf(connection), apiKey: connection.apiKey });
}
