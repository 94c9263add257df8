import { z } from 'zod';
import type { Call, Capability, ModelInfo, Provider, TaskCapability, TaskState } from '../capabilities.ts';
import { refusal } from '../failures.ts';
import { type Account, BEARER, HttpClient } from '../http/client.ts';
import { asPath } from '../http/path.ts';
import { dimensionsOf, nearestAspectRatio } from '../image-size.ts';
import { dataUrlOf } from '../input-file.ts';
import { askToCancel, failed, outsideTasks, succeeded } from '../tasks.ts';

const createdSchema = z.object({ id: z.string().min(1) });

const predictionSchema = z.object({
  status: z.enum(['starting', 'processing', 'succeeded', 'failed', 'canceled', 'aborted']),
  output: z.unknown().optional(),
  error: z.unknown().optional(),
  logs: z.string().nullish(),
  data_removed: z.boolean().nullish(),
});

const collectionSchema = z.object({ models: z.array(z.object({ owner: z.string(), name: z.string() })) });

/** A model's output is a URL, or a list or an object that holds one. */
function firstUrl(output: unknown): string | undefined {
  if (typeof output === 'string') return /^(https?|data):/.test(output) ? output : undefined;
  return typeof output === 'object' && output ? Object.values(output).map(firstUrl).find(Boolean) : undefined;
}

/** Progress shows only as a bar in the logs, such as ` 40%|████ | 8/20`. */
function percentIn(logs: string): number | undefined {
  const percent = [...logs.matchAll(/(\d{1,3})%\s*\|/g)].at(-1)?.[1];
  return percent === undefined ? undefined : Math.min(100, Number(percent));
}

function stateOf(http: HttpClient, prediction: z.infer<typeof predictionSchema>): TaskState {
  switch (prediction.status) {
    case 'starting':
      return { status: 'queued' };
    case 'processing':
      return { status: 'running', percent: percentIn(prediction.logs ?? '') };
    case 'succeeded':
      return prediction.data_removed ? { status: 'expired' } : succeeded(http, firstUrl(prediction.output));
    case 'failed':
      return failed(http, prediction.error);
    case 'canceled':
      return { status: 'canceled' };
    case 'aborted':
      return { status: 'expired' };
  }
}

function predictions<Request extends { model: string }>(
  http: HttpClient,
  inputOf: (request: Request) => Promise<object>,
): TaskCapability<Request> {
  const urlOf = (id: string): string => `/predictions/${encodeURIComponent(id)}`;
  return outsideTasks({
    async submit(request, call) {
      const [, name, version] = request.model.match(/^([^/:]+\/[^/:]+)(?::(\w+))?$/) ?? [];
      if (!name) throw refusal(`"${request.model}" is no Replicate model. Write OWNER/NAME or OWNER/NAME:VERSION.`);
      const url = version ? '/predictions' : `/models/${asPath(name, 'model')}/predictions`;
      return http.json({ url, json: { version, input: await inputOf(request) } }, createdSchema, call);
    },
    poll: async ({ id }, call) => stateOf(http, await http.json({ url: urlOf(id) }, predictionSchema, call)),
    cancel: ({ id }, call) => askToCancel(http, { url: `${urlOf(id)}/cancel`, method: 'POST' }, call),
  });
}

async function collection(http: HttpClient, capability: Capability, call: Call): Promise<ModelInfo[]> {
  const { models } = await http.json({ url: `/collections/text-to-${capability}` }, collectionSchema, call);
  return models.map(({ owner, name }) => ({ id: `${owner}/${name}`, capabilities: [capability] }));
}

export function open(account: Account): Provider {
  const http = new HttpClient(account, BEARER);
  return {
    imageTask: predictions(http, async ({ prompt, size, seed, image }) => ({
      prompt,
      seed,
      // A model takes either pixels or a shape, and ignores inputs that it does not have.
      ...(size && { ...dimensionsOf(size), aspect_ratio: nearestAspectRatio(size) }),
      image: image && (await dataUrlOf(image)),
    })),
    videoTask: predictions(http, async ({ prompt, durationSeconds, aspectRatio, image }) => ({
      prompt,
      duration: durationSeconds,
      aspect_ratio: aspectRatio,
      image: image && (await dataUrlOf(image)),
    })),
    listModels: async (call) => [
      ...(await collection(http, 'image', call)),
      ...(await collection(http, 'video', call)),
    ],
  };
}
