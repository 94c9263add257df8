import type { Usage } from './capabilities.ts';
import { baseUrlOf, CATALOG } from './catalog.ts';
import type { Connection } from './connection.ts';

/** A compatible server is known by its address: the same model on a local server costs something else. */
function pricedAddress(connection: Connection): string | undefined {
  if (connection.type === 'command') return undefined;
  const address = baseUrlOf(connection);
  if (address.startsWith('https://') && connection.type === 'openai-compatible') return address;
  return CATALOG[connection.type].defaultBaseUrl;
}

/**
 * The list price of a call in US dollars, from data that ships with Weir. An unknown price is undefined, never 0.
 * It is asynchronous because the price list is large, and loaded only when a call could have a price.
 */
export async function priceOf(connection: Connection, model: string, usage: Usage): Promise<number | undefined> {
  const providerApiUrl = pricedAddress(connection);
  if (providerApiUrl === undefined) return undefined;
  const { calcPrice, findProvider } = await import('@pydantic/genai-prices');
  const provider = findProvider({ providerApiUrl });
  if (!provider) return undefined;
  const units = {
    input_tokens: usage.inputTokens,
    cache_read_tokens: usage.cachedInputTokens,
    output_tokens: usage.outputTokens,
    ...(usage.seconds && { audio_seconds: usage.seconds, input_audio_seconds: usage.seconds }),
  };
  try {
    // A total of 0 means that the model is priced in units which the reply did not count.
    return calcPrice(units, model, { providerId: provider.id })?.total_price || undefined;
  } catch {
    // Counts that contradict each other have no price, and must not fail a call that was paid for.
    return undefined;
  }
}
