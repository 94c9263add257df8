import { z } from 'zod';
import type { Call, Capability, ModelInfo, Provider, TaskCapability, TaskHandle, TaskState } from '../capabilities.ts';
import { CATALOG } from '../catalog.ts';
import { HttpFailure } from '../http/classify.ts';
import { type Account, HttpClient } from '../http/client.ts';
import { asPath } from '../http/path.ts';
import { dimensionsOf } from '../image-size.ts';
import { dataUrlOf } from '../input-file.ts';
import { askToCancel, failed, outsideTasks, succeeded } from '../tasks.ts';

/** The public gallery. It is another origin, so it gets no key, and it needs none. */
const GALLERY_URL = 'https://api.fal.ai/v1/models';

const submittedSchema = z.object({ request_id: z.string().min(1), response_url: z.url() });
const statusSchema = z.object({
  status: z.enum(['IN_QUEUE', 'IN_PROGRESS', 'COMPLETED']),
  error: z.string().nullish(),
});
const fileSchema = z.object({ url: z.string() });
const resultSchema = z.object({
  video: fileSchema.nullish(),
  image: fileSchema.nullish(),
  images: z.array(fileSchema).nullish(),
});
const gallerySchema = z.object({ models: z.array(z.object({ endpoint_id: z.string() })) });

/**
 * fal files a request under the app, not under the endpoint that took it, so only its reply knows the path.
 * The path is then asked of the connection's own base URL, which keeps a gateway in front of fal working.
 */
function pathOf(http: HttpClient, responseUrl: string): string {
  const path = responseUrl.startsWith(`${http.baseUrl}/`)
    ? responseUrl.slice(http.baseUrl.length)
    : new URL(responseUrl).pathname;
  return path.replace(/(\/response)?(\?.*)?$/, '');
}

/** A task that failed is COMPLETED too: the error shows only when its result is asked for. */
async function outcomeOf(http: HttpClient, { path }: TaskHandle, call: Call): Promise<TaskState> {
  try {
    const { video, image, images } = await http.json({ url: `${path}` }, resultSchema, call);
    return succeeded(http, (video ?? image ?? images?.[0])?.url);
  } catch (error) {
    const { status = 0, said } = error instanceof HttpFailure ? error.facts : {};
    if (status === 499) return { status: 'canceled' };
    if ([400, 422, 500].includes(status)) return failed(http, said);
    throw error;
  }
}

const queue = <Request extends { model: string }>(
  http: HttpClient,
  inputOf: (request: Request) => Promise<object>,
): TaskCapability<Request> =>
  outsideTasks({
    async submit(request, call) {
      const url = `/${asPath(request.model, 'model')}`;
      const reply = await http.json({ url, json: await inputOf(request) }, submittedSchema, call);
      return { id: reply.request_id, path: pathOf(http, reply.response_url) };
    },
    async poll(handle, call) {
      const { status, error } = await http.json({ url: `${handle.path}/status` }, statusSchema, call);
      if (status !== 'COMPLETED') return { status: status === 'IN_QUEUE' ? 'queued' : 'running' };
      return error ? failed(http, error) : outcomeOf(http, handle, call);
    },
    cancel: ({ path }, call) => askToCancel(http, { url: `${path}/cancel`, method: 'PUT' }, call),
  });

async function gallery(http: HttpClient, capability: Capability, call: Call): Promise<ModelInfo[]> {
  const url = `${GALLERY_URL}?category=text-to-${capability}&status=active&limit=50`;
  const { models } = await http.json({ url }, gallerySchema, call);
  return models.map(({ endpoint_id }) => ({ id: endpoint_id, capabilities: [capability] }));
}

export function open(account: Account): Provider {
  const http = new HttpClient(account, { header: 'authorization', prefix: 'Key ' });
  return {
    imageTask: queue(http, async ({ prompt, size, seed, image }) => ({
      prompt,
      seed,
      image_size: size && dimensionsOf(size),
      image_url: image && (await dataUrlOf(image)),
    })),
    videoTask: queue(http, async ({ model, prompt, durationSeconds, aspectRatio, image }) => ({
      prompt,
      // Each model has its own spelling: "8s" for a few, "8" for most.
      duration: durationSeconds && `${durationSeconds}${/veo|luma|marey|kandinsky/.test(model) ? 's' : ''}`,
      aspect_ratio: aspectRatio,
      image_url: image && (await dataUrlOf(image)),
    })),
    async listModels(call) {
      if (http.baseUrl !== CATALOG.fal.defaultBaseUrl) return [];
      return [...(await gallery(http, 'image', call)), ...(await gallery(http, 'video', call))];
    },
    // The queue has no call that only checks a key, so ask about a request that does not exist.
    checkKey: (call) =>
      http.attempt({ url: `/fal-ai/any/requests/${crypto.randomUUID()}/status` }, (status) => status === 404, call),
  };
}
