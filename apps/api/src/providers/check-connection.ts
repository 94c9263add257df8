import { Failure } from '../failure.ts';
import type { Call, ModelInfo, Provider } from './capabilities.ts';
import type { Connection } from './connection.ts';
import { outage, refusal } from './failures.ts';
import { statusOf } from './http/classify.ts';
import { openProvider } from './open-provider.ts';

const DEFAULT_TIMEOUT_MS = 15_000;

export type ConnectionTest = { ok: true; models: ModelInfo[] } | { ok: false; code: string; message: string };

/** Makes calls that belong to no job, and so have a deadline of their own and leave no evidence. */
async function inquire<T>(
  connection: Connection,
  timeoutMs: number,
  ask: (provider: Provider, call: Call) => Promise<T>,
): Promise<T> {
  const needsKey = connection.type !== 'command' && connection.baseUrl === undefined;
  if (needsKey && !connection.apiKey) throw refusal('This connection has no API key. Enter one.');
  const provider = await openProvider(connection);
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    return await ask(provider, { signal, record: () => {} });
  } catch (error) {
    if (statusOf(error) === 404) {
      throw refusal(
        'The server has no list of models at this base URL (HTTP 404). The URL often ends in /v1, with nothing after that. ' +
          "If it is right, type the models' ids.",
      );
    }
    if (!signal.aborted) throw error;
    throw outage(
      `The server did not answer within ${timeoutMs / 1000} s. Check the base URL, the network and HTTPS_PROXY.`,
    );
  }
}

const sortedModels = async (provider: Provider, call: Call): Promise<ModelInfo[]> =>
  (await provider.listModels(call)).sort((a, b) => a.id.localeCompare(b.id));

/** The models that the provider offers, in the order of their ids. Throws a Failure. */
export const listModels = (connection: Connection, timeoutMs = DEFAULT_TIMEOUT_MS): Promise<ModelInfo[]> =>
  inquire(connection, timeoutMs, sortedModels);

/** Checks the address and the key, or that the program is there, without paying for a call. */
export async function testConnection(connection: Connection, timeoutMs = DEFAULT_TIMEOUT_MS): Promise<ConnectionTest> {
  try {
    return await inquire(connection, timeoutMs, async (provider, call) => {
      const models = await sortedModels(provider, call);
      await provider.checkKey?.(call);
      return { ok: true, models };
    });
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { ok: false, code: error.code, message: error.message };
  }
}
