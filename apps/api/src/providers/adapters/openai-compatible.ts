import type { Provider } from '../capabilities.ts';
import { type Account, BEARER, HttpClient } from '../http/client.ts';
import { chat, embeddings, images, listModels, speech, transcripts } from './openai-wire.ts';

/** The smallest batch limit among the common servers. */
const MAX_EMBED_INPUTS = 32;

export function open(account: Account): Provider {
  const http = new HttpClient(account, BEARER);
  return {
    text: chat(http),
    embed: embeddings(http, MAX_EMBED_INPUTS),
    image: images(http, ({ seed }) => ({ seed, response_format: 'b64_json' })),
    speech: speech(http),
    transcript: transcripts(http),
    listModels: (call) => listModels(http, call),
    // A server looks at the key before it finds that this request is empty.
    checkKey: (call) => http.attempt({ url: '/chat/completions', json: {} }, (status) => status !== 401, call),
  };
}
