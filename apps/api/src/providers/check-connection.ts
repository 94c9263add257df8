import { Failure } from '../failure.ts';
import type { ModelInfo } from './capabilities.ts';
import type { Connection } from './connection.ts';
import { outage, refusal } from './failures.ts';
import { openProvider } from './open-provider.ts';

const DEFAULT_TIMEOUT_MS = 15_000;

export type ConnectionTest = { ok: true; models: ModelInfo[] } | { ok: false; code: string; message: string };

/** The models that the provider offers, in the order of their ids. Throws a Failure. */
export async function listModels(connection: Connection, timeoutMs = DEFAULT_TIMEOUT_MS): Promise<ModelInfo[]> {
  const needsKey = connection.type !== 'command' && connection.baseUrl === undefined;
  if (needsKey && !connection.apiKey) throw refusal('This connection has no API key. Enter one.');
  const provider = await openProvider(connection);
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const models = await provider.listModels({ signal, record: () => {} });
    return models.sort((a, b) => a.id.localeCompare(b.id));
  } catch (error) {
    if (!signal.aborted) throw error;
    throw outage(
      `The server did not answer within ${timeoutMs / 1000} s. Check the base URL, the network and HTTPS_PROXY.`,
    );
  }
}

/** Checks the address and the key, or that the program is there, without paying for a call. */
export async function testConnection(connection: Connection, timeoutMs?: number): Promise<ConnectionTest> {
  try {
    return { ok: true, models: await listModels(connection, timeoutMs) };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { ok: false, code: error.code, message: error.message };
  }
}
