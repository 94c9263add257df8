/** OpenAI's wire format, which many other servers speak too. */
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { z } from 'zod';
import { rejection } from '../../failure.ts';
import type {
  Call,
  EmbedCapability,
  ImageCapability,
  ImageRequest,
  ModelInfo,
  SpeechCapability,
  TextCapability,
  TranscriptCapability,
  Usage,
} from '../capabilities.ts';
import type { HttpClient } from '../http/client.ts';
import { assertAtMost, uploadOf } from '../input-file.ts';
import { sdkText } from '../sdk/text.ts';
import { checkedVectors } from '../vectors.ts';

const count = z.number().optional().catch(undefined);

const usageSchema = z
  .object({ prompt_tokens: count, input_tokens: count, output_tokens: count, seconds: count })
  .transform(
    (usage): Usage => ({
      inputTokens: usage.prompt_tokens ?? usage.input_tokens,
      outputTokens: usage.output_tokens,
      seconds: usage.seconds,
    }),
  )
  .catch({});

const embeddingsSchema = z.object({
  data: z.array(z.object({ index: z.number().default(0), embedding: z.array(z.number()) })),
  usage: usageSchema,
});

const imagesSchema = z.object({
  data: z.array(z.object({ b64_json: z.string().nullish(), url: z.string().nullish() })),
  usage: usageSchema,
});

const transcriptSchema = z.object({
  text: z.string(),
  duration: count,
  segments: z.array(z.object({ text: z.string(), start: z.number(), end: z.number() })).catch([]),
  usage: usageSchema,
});

const modelListSchema = z.array(z.object({ id: z.string() }));
const modelsSchema = z.union([modelListSchema, z.object({ data: modelListSchema.nullable() })]);

export const chat = (http: HttpClient): TextCapability =>
  sdkText(
    http,
    (settings, { model }) =>
      createOpenAICompatible({
        ...settings,
        name: 'server',
        includeUsage: true,
        supportsStructuredOutputs: true,
      }).chatModel(model),
    // Strict mode refuses any schema with an optional property.
    { openaiCompatible: { strictJsonSchema: false } },
  );

export const embeddings = (http: HttpClient, maxInputs: number): EmbedCapability => ({
  maxInputs,
  async embed({ model, texts }, call) {
    const json = { model, input: texts, encoding_format: 'float' };
    const { data, usage } = await http.json({ url: '/embeddings', json }, embeddingsSchema, call);
    const vectors = data.sort((a, b) => a.index - b.index).map(({ embedding }) => embedding);
    return { vectors: checkedVectors(vectors, texts), usage };
  },
});

export const images = (
  http: HttpClient,
  extraFields: (request: ImageRequest) => Record<string, string | number | undefined> = () => ({}),
): ImageCapability => ({
  async draw(request, call) {
    const { model, prompt, size, image } = request;
    const fields = { model, prompt, size, n: 1, ...extraFields(request) };
    const { data, usage } = await http.json(
      image
        ? { url: '/images/edits', form: { ...fields, image: await uploadOf(image) } }
        : { url: '/images/generations', json: fields },
      imagesSchema,
      call,
    );
    const { b64_json, url } = data[0] ?? {};
    if (b64_json) return { bytes: Buffer.from(b64_json, 'base64'), usage };
    if (url) return { bytes: await http.downloadBytes(url, call), usage };
    throw rejection('The reply held no image. Reword the prompt, or choose an image model.');
  },
});

export const speech = (http: HttpClient): SpeechCapability => ({
  maxCharacters: 4096,
  async speak({ model, text, voice = 'alloy', format = 'mp3', speed }, call) {
    const json = { model, input: text, voice, response_format: format, speed };
    const reply = await http.send({ url: '/audio/speech', json }, call);
    return { bytes: await reply.media(), usage: { characters: text.length } };
  },
});

export const transcripts = (http: HttpClient, maxMegabytes = Number.POSITIVE_INFINITY): TranscriptCapability => ({
  async transcribe({ model, audio, language }, call) {
    assertAtMost(audio, maxMegabytes);
    // Only `verbose_json` has timings, but OpenAI's "transcribe" models refuse it.
    const response_format = model.includes('transcribe') ? 'json' : 'verbose_json';
    const form = { model, language, response_format, file: await uploadOf(audio) };
    const reply = await http.json({ url: '/audio/transcriptions', form }, transcriptSchema, call);
    return {
      text: reply.text.trim(),
      segments: reply.segments.map(({ text, start, end }) => ({
        text: text.trim(),
        startSeconds: start,
        endSeconds: end,
      })),
      usage: { ...reply.usage, seconds: reply.usage.seconds ?? reply.duration },
    };
  },
});

export async function listModels(http: HttpClient, call: Call): Promise<ModelInfo[]> {
  const reply = await http.json({ url: '/models' }, modelsSchema, call);
  return Array.isArray(reply) ? reply : (reply.data ?? []);
}
