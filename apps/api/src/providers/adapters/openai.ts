import { createOpenAI } from '@ai-sdk/openai';
import type { Provider } from '../capabilities.ts';
import { type Account, BEARER, HttpClient } from '../http/client.ts';
import { sdkText } from '../sdk/text.ts';
import { embeddings, images, listModels, transcripts } from './openai-wire.ts';

/** OpenAI takes 2,048 inputs, but only 300,000 tokens in all. */
const MAX_EMBED_INPUTS = 128;
const MAX_AUDIO_MEGABYTES = 25;

export function open(account: Account): Provider {
  const http = new HttpClient(account, BEARER);
  return {
    text: sdkText(
      http,
      // Some models are only in the Responses API, but only Chat Completions takes a seed.
      (settings, { model, seed }) => createOpenAI(settings)[seed === undefined ? 'responses' : 'chat'](model),
      // OpenAI keeps responses unless told not to, and strict mode refuses any schema with an optional property.
      { openai: { store: false, strictJsonSchema: false } },
    ),
    embed: embeddings(http, MAX_EMBED_INPUTS),
    image: images(http),
    transcript: transcripts(http, MAX_AUDIO_MEGABYTES),
    listModels: (call) => listModels(http, call),
  };
}
