/**
 * Runs a model of the AI SDK over Weir's own HTTP client. Models are called directly, not through the `ai` package,
 * which would add retries, downloads and a hosted gateway.
 */
import { APICallError } from '@ai-sdk/provider';
import { Failure } from '../../failure.ts';
import type { Call } from '../capabilities.ts';
import { causesOf, refusal } from '../failures.ts';
import { replyFailure } from '../http/classify.ts';
import type { HttpClient } from '../http/client.ts';
import type { Reply } from '../http/reply.ts';

/** What every provider factory of the SDK takes. */
export interface SdkSettings {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
}

/** The SDK would look in the environment if it had no key. It gets this one, and the client adds the real one. */
const STAND_IN_KEY = 'stand-in-for-the-key';

const bodyOf = (reply: Reply): ReadableStream<Uint8Array> =>
  new ReadableStream({
    async pull(controller): Promise<void> {
      const chunk = await reply.read();
      if (chunk) controller.enqueue(chunk);
      else controller.close();
    },
  });

export async function withSdk<T>(http: HttpClient, call: Call, use: (settings: SdkSettings) => Promise<T>): Promise<T> {
  let reply: Reply | undefined;
  let wholeBody: string | undefined;

  const sdkFetch: typeof fetch = async (url, init) => {
    const given = Object.entries((init?.headers ?? {}) as Record<string, string>);
    const headers = Object.fromEntries(given.filter(([, value]) => !value.includes(STAND_IN_KEY)));
    reply = await http.send({ url: String(url), headers, json: init?.body as string }, call);
    const type = reply.headers['content-type'] ?? '';
    wholeBody = /json|html/.test(type) ? await reply.text() : undefined;
    if (type.includes('html')) throw replyFailure(reply.url, http.redact(wholeBody ?? ''));
    return new Response(wholeBody ?? bodyOf(reply));
  };

  try {
    return await use({ baseURL: http.baseUrl, apiKey: STAND_IN_KEY, fetch: sdkFetch });
  } catch (error) {
    call.signal.throwIfAborted();
    const causes = causesOf(error);
    const failure = causes.find((cause) => cause instanceof Failure);
    if (failure) throw failure;
    // An error event in a stream arrives as the provider's plain object.
    const said = APICallError.isInstance(error) ? error.responseBody : undefined;
    const words = said || (causes[0]?.message ?? JSON.stringify({ error }));
    if (reply) throw replyFailure(reply.url, http.redact(wholeBody ?? words));
    throw refusal(`This connection cannot send the request: ${words.split('\n')[0]} Change the node's input or model.`);
  } finally {
    reply?.close();
  }
}
