import { z } from 'zod';
import type {
  Call,
  Provider,
  SpeechCapability,
  TaskCapability,
  TaskState,
  VideoRequest,
  VoiceResult,
  VoicesCapability,
} from '../capabilities.ts';
import { type Account, BEARER, HttpClient } from '../http/client.ts';
import { assertAtMost, dataUrlOf } from '../input-file.ts';
import { askToCancel, failed, outsideTasks, succeeded } from '../tasks.ts';
import { chat, embeddings, listModels } from './openai-wire.ts';

const MAX_EMBED_INPUTS = 10;
const MAX_SAMPLE_MEGABYTES = 10;

const speechSchema = z.object({
  output: z.object({ audio: z.object({ url: z.string().min(1) }) }),
  usage: z.object({ characters: z.number().optional() }).nullish(),
});
const voiceSchema = z.object({ output: z.object({ voice: z.string().min(1) }) });
const submittedSchema = z.object({ output: z.object({ task_id: z.string().min(1) }) });
const taskSchema = z.object({
  output: z.object({
    task_status: z.enum(['PENDING', 'RUNNING', 'SUSPENDED', 'SUCCEEDED', 'FAILED', 'CANCELED', 'UNKNOWN']),
    video_url: z.string().nullish(),
    message: z.string().nullish(),
  }),
  usage: z.object({ duration: z.number().optional(), video_duration: z.number().optional() }).catch({}),
});

const PLAIN_STATES = {
  PENDING: 'queued',
  SUSPENDED: 'queued',
  RUNNING: 'running',
  CANCELED: 'canceled',
  UNKNOWN: 'expired',
} as const;

/** Before 2.7, Wan took a size where it now takes a ratio. These are its sizes at 720p. */
const SIZE_OF_RATIO: Record<string, string> = {
  '16:9': '1280*720',
  '9:16': '720*1280',
  '1:1': '960*960',
  '4:3': '1088*832',
  '3:4': '832*1088',
};

/** The audio is always WAV, at one speed. */
const speech = (http: HttpClient): SpeechCapability => ({
  maxCharacters: 600,
  async speak({ model, text, voice = 'Cherry' }, call) {
    const request = { url: '/services/aigc/multimodal-generation/generation', json: { model, input: { text, voice } } };
    const { output, usage } = await http.json(request, speechSchema, call);
    const bytes = await http.downloadBytes(output.audio.url, call);
    return { bytes, usage: { characters: usage?.characters ?? text.length } };
  },
});

function voices(http: HttpClient): VoicesCapability {
  async function create(
    service: string,
    { model, name }: { model: string; name: string },
    source: object,
    call: Call,
  ): Promise<VoiceResult> {
    // The name becomes part of the voice's id: 16 letters, digits or underscores at most.
    const preferred_name = name.replace(/\W/g, '').slice(0, 16) || 'voice';
    const json = { model: service, input: { action: 'create', target_model: model, preferred_name, ...source } };
    const { output } = await http.json({ url: '/services/audio/tts/customization', json }, voiceSchema, call);
    return { voiceId: output.voice, model, usage: {} };
  }

  return {
    async clone(request, call) {
      assertAtMost(request.sample, MAX_SAMPLE_MEGABYTES);
      return create('qwen-voice-enrollment', request, { audio: { data: await dataUrlOf(request.sample) } }, call);
    },
    design(request, call) {
      const preview = /\p{Script=Han}/u.test(request.description)
        ? { language: 'zh', preview_text: '你好，这就是我说话的声音。' }
        : { language: 'en', preview_text: 'Hello, this is how I sound when I speak.' };
      return create('qwen-voice-design', request, { voice_prompt: request.description, ...preview }, call);
    },
  };
}

async function videoBody({ model, prompt, durationSeconds, aspectRatio, image }: VideoRequest): Promise<object> {
  const url = image && (await dataUrlOf(image));
  const takesSize = /^wanx?2\.[0-6]/.test(model);
  const firstFrame = /^wanx?2\./.test(model) ? { img_url: url } : { media: url && [{ type: 'first_frame', url }] };
  const shape = takesSize
    ? { size: aspectRatio && (SIZE_OF_RATIO[aspectRatio] ?? aspectRatio) }
    : { ratio: aspectRatio };
  // A first frame sets the shape itself.
  return { model, input: { prompt, ...firstFrame }, parameters: { duration: durationSeconds, ...(!image && shape) } };
}

const videos = (http: HttpClient): TaskCapability<VideoRequest> =>
  outsideTasks({
    async submit(request, call) {
      const url = '/services/aigc/video-generation/video-synthesis';
      const headers = { 'x-dashscope-async': 'enable' };
      const { output } = await http.json({ url, headers, json: await videoBody(request) }, submittedSchema, call);
      return { id: output.task_id };
    },
    async poll({ id }, call): Promise<TaskState> {
      const { output, usage } = await http.json({ url: `/tasks/${encodeURIComponent(id)}` }, taskSchema, call);
      if (output.task_status === 'FAILED') return failed(http, output.message);
      if (output.task_status !== 'SUCCEEDED') return { status: PLAIN_STATES[output.task_status] };
      return succeeded(http, output.video_url, { seconds: usage.duration ?? usage.video_duration });
    },
    cancel: ({ id }, call) =>
      askToCancel(http, { url: `/tasks/${encodeURIComponent(id)}/cancel`, method: 'POST' }, call),
  });

export function open({ baseUrl, apiKey }: Account): Provider {
  // DashScope's own pages give either of its two APIs as the base URL.
  const root = baseUrl.replace(/\/(compatible-mode|api)\/v1$/, '');
  const compatible = new HttpClient({ baseUrl: `${root}/compatible-mode/v1`, apiKey }, BEARER);
  const native = new HttpClient({ baseUrl: `${root}/api/v1`, apiKey }, BEARER);
  return {
    text: chat(compatible),
    embed: embeddings(compatible, MAX_EMBED_INPUTS),
    speech: speech(native),
    voices: voices(native),
    videoTask: videos(native),
    listModels: (call) => listModels(compatible, call),
  };
}
