import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { z } from 'zod';
import { rejection } from '../../failure.ts';
import type {
  Capability,
  EmbedCapability,
  ImageCapability,
  Provider,
  TaskCapability,
  VideoRequest,
} from '../capabilities.ts';
import { type Account, HttpClient } from '../http/client.ts';
import { asPath } from '../http/path.ts';
import { nearestAspectRatio } from '../image-size.ts';
import { base64Of, bytesOf } from '../input-file.ts';
import { withSdk } from '../sdk/bridge.ts';
import { sdkText } from '../sdk/text.ts';
import { failed, outsideTasks, succeeded } from '../tasks.ts';
import { checkedVectors } from '../vectors.ts';

const CAPABILITY_OF_METHOD: Record<string, Capability> = {
  generateContent: 'text',
  embedContent: 'embed',
  predict: 'image',
  predictLongRunning: 'video',
};

const modelsSchema = z.object({
  models: z.array(
    z.object({
      name: z.string(),
      displayName: z.string().optional(),
      supportedGenerationMethods: z.array(z.string()).default([]),
    }),
  ),
});

const videosSchema = z.object({
  generatedSamples: z.array(z.object({ video: z.object({ uri: z.string().nullish() }).nullish() })).nullish(),
  raiMediaFilteredReasons: z.array(z.string()).nullish(),
});

const operationSchema = z.object({
  name: z.string(),
  done: z.boolean().nullish(),
  error: z.object({ code: z.number().nullish(), message: z.string().nullish() }).nullish(),
  response: z.object({ generateVideoResponse: videosSchema.nullish() }).nullish(),
});

/** `google.rpc.Code.CANCELLED` */
const CANCELED = 1;

const idOf = (model: string): string => asPath(model.replace(/^models\//, ''), 'model');

const embeddings = (http: HttpClient): EmbedCapability => ({
  maxInputs: 100,
  embed: ({ model, texts }, call) =>
    withSdk(http, call, async (settings) => {
      const reply = await createGoogleGenerativeAI(settings).embeddingModel(idOf(model)).doEmbed({ values: texts });
      return { vectors: checkedVectors(reply.embeddings, texts), usage: { inputTokens: reply.usage?.tokens } };
    }),
});

const images = (http: HttpClient): ImageCapability => ({
  draw: ({ model, prompt, size, seed, image }, call) =>
    withSdk(http, call, async (settings) => {
      const { images: drawn, usage } = await createGoogleGenerativeAI(settings)
        .imageModel(idOf(model))
        .doGenerate({
          prompt,
          seed,
          n: 1,
          size: undefined,
          aspectRatio: size === undefined ? undefined : nearestAspectRatio(size),
          files: image && [{ type: 'file', mediaType: image.mime, data: await bytesOf(image) }],
          mask: undefined,
          providerOptions: {},
        });
      const [first] = drawn;
      if (!first) throw rejection('The reply held no image; it may have been filtered. Reword the prompt.');
      return {
        bytes: typeof first === 'string' ? Buffer.from(first, 'base64') : first,
        usage: { inputTokens: usage?.inputTokens, outputTokens: usage?.outputTokens },
      };
    }),
});

const videos = (http: HttpClient): TaskCapability<VideoRequest> =>
  outsideTasks({
    async submit({ model, prompt, durationSeconds, aspectRatio, image }, call) {
      const firstFrame = image && { bytesBase64Encoded: await base64Of(image), mimeType: image.mime };
      const json = { instances: [{ prompt, image: firstFrame }], parameters: { durationSeconds, aspectRatio } };
      const { name } = await http.json(
        { url: `/models/${idOf(model)}:predictLongRunning`, json },
        operationSchema,
        call,
      );
      return { id: name };
    },
    async poll({ id }, call) {
      const { done, error, response } = await http.json({ url: `/${id}` }, operationSchema, call);
      if (!done) return { status: 'running' };
      if (error) return error.code === CANCELED ? { status: 'canceled' } : failed(http, error.message);
      const { generatedSamples, raiMediaFilteredReasons: filtered } = response?.generateVideoResponse ?? {};
      const uri = generatedSamples?.[0]?.video?.uri;
      return !uri && filtered ? failed(http, filtered.join(' ')) : succeeded(http, uri);
    },
    // The Gemini API has no way to stop a video.
    cancel: async () => {},
  });

export function open(account: Account): Provider {
  const http = new HttpClient(account, { header: 'x-goog-api-key' });
  return {
    text: sdkText(http, (settings, { model }) => createGoogleGenerativeAI(settings)(idOf(model))),
    embed: embeddings(http),
    image: images(http),
    videoTask: videos(http),
    async listModels(call) {
      const { models } = await http.json({ url: '/models?pageSize=1000' }, modelsSchema, call);
      return models.map(({ name, displayName, supportedGenerationMethods: methods }) => {
        const capabilities = methods.flatMap((method) => CAPABILITY_OF_METHOD[method] ?? []);
        // Gemini's image models use the same method as its text models. Only the name tells them apart.
        if (capabilities.includes('text') && name.includes('image')) capabilities.push('image');
        return { id: name.replace(/^models\//, ''), label: displayName, capabilities };
      });
    },
  };
}
