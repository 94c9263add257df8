/**
 * Every service behind one origin. Requests go on to aimock, which others wrote from the providers' own SDKs.
 * Only what aimock lacks is answered here, after the providers' documents.
 */
import { LLMock } from '@copilotkit/aimock';
import { placeholderAudio, placeholderImage, placeholderVideo } from '../../executors/placeholders/index.ts';
import { type Received, sendJson, startLoopback } from './loopback.ts';

export const ANSWER = 'A lighthouse 🙂 stands on the 灯塔 rock.';
export const TRANSCRIPT = 'good morning';
export const MEDIA = { image: placeholderImage(), audio: placeholderAudio(), video: placeholderVideo() };

/** Where each type's API begins. */
export const BASE_PATHS = {
  'openai-compatible': '/v1',
  openai: '/v1',
  anthropic: '/v1',
  google: '/v1beta',
  dashscope: '',
  elevenlabs: '/v1',
  replicate: '/v1',
  fal: '/fal',
};

function ownReply({ path, body, headers }: Received, files: string): object | undefined {
  const prediction = path.match(/^\/v1\/(?:models\/maker\/(\w+)\/predictions|predictions\/(\w+))$/);
  if (prediction) return { id: prediction[1], status: 'succeeded', output: [`${files}/${prediction[2]}`] };
  if (path.startsWith('/v1/collections/')) return { models: [{ owner: 'maker', name: 'video' }] };
  if (path.endsWith(':batchEmbedContents')) return { embeddings: body.requests.map(() => ({ values: [0.5, 1] })) };
  if (path.startsWith('/v1beta/models?')) return { models: [{ name: 'models/some-model' }] };
  if (path === '/v1/models' && headers['xi-api-key']) return [{ model_id: 'some-model', can_do_text_to_speech: true }];
  if (path === '/v1/voices') return { voices: [{ voice_id: 'a1b2c3d4e5f6g7h8i9j0', name: 'Sarah - Calm' }] };
  if (path === '/v1/voices/add') return { voice_id: 'cloned' };
  if (path === '/v1/speech-to-text') return { text: TRANSCRIPT, words: [] };
  if (path.endsWith('/multimodal-generation/generation')) return { output: { audio: { url: `${files}/audio` } } };
  if (path.endsWith('/tts/customization')) return { output: { voice: 'made' } };
  if (path.endsWith('/video-synthesis')) return { output: { task_id: 'task', task_status: 'PENDING' } };
  if (path === '/api/v1/tasks/task') return { output: { task_status: 'SUCCEEDED', video_url: `${files}/video` } };
}

export async function startMockServices() {
  const aimock = await LLMock.create({ port: 0, host: '127.0.0.1' });
  const front = await startLoopback(async (request, response) => {
    const { method, path, raw } = request;
    const file = MEDIA[path.replace('/files/', '') as keyof typeof MEDIA];
    if (file) return response.end(file.bytes);
    const own = ownReply(request, files);
    if (own) return sendJson(response, own);
    const reply = await fetch(aimock.url + path.replace('/compatible-mode', ''), {
      method,
      headers: { 'content-type': request.headers['content-type'] ?? '', 'x-fal-target-host': 'queue.fal.run' },
      body: raw || undefined,
    });
    response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type') ?? '' });
    for await (const chunk of reply.body ?? []) response.write(chunk);
    response.end();
  });
  const files = `${front.origin}/files`;
  const audio = MEDIA.audio.bytes.toString('base64');
  aimock
    .onFalQueue('maker/image', { images: [{ url: `${files}/image` }] })
    .onFalQueue('maker/video', { video: { url: `${files}/video` } })
    .onImage('A cat', { image: { b64Json: MEDIA.image.bytes.toString('base64') } })
    .onVideo('A river', { video: { id: 'river', status: 'completed', url: `${files}/video` } })
    .onSpeech('Good morning', { audio })
    .onElevenLabsTTS('Good morning', { audio })
    .onElevenLabsVoiceDesign(/calm/, { previews: [{ generated_voice_id: 'designed', audio_base_64: audio }] })
    .onTranscription({ transcription: { text: TRANSCRIPT } })
    .onMessage('Describe', { content: ANSWER }, { chunkSize: 10 })
    .onMessage('Count', { content: '{"count":3}' })
    .onMessage('Ramble', { content: 'On and', finishReason: 'length' });
  return {
    ...front,
    async close() {
      await front.close();
      await aimock.stop();
    },
  };
}
