/**
 * A provider on loopback whose replies a test writes. It speaks OpenAI's format (`chat`), Replicate's (`clips`)
 * and ElevenLabs' (`voices`). With no script, every call succeeds with text, vectors or playable media.
 *
 *     const provider = await startScriptedProvider();     // put provider.connections in the server's config
 *     const model = provider.model({ status: 429 }, { text: 'Hello', hold: true });
 *     // run a node with { model: model.ref }, then:
 *     (await model.call(1)).release();
 */
import { EventEmitter, once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { placeholderAudio, placeholderImage, placeholderVideo } from '../../executors/placeholders/index.ts';
import { type Received, sendJson, startLoopback } from './loopback.ts';

export const SCRIPTED_KEY = 'sk-scripted-5b1e90c7a3d8f246';
export const SCRIPTED_VOICE_ID = 'scriptedVoice0000001';
export const SCRIPTED_USAGE = { inputTokens: 12, outputTokens: 5 };

type TaskStatus = 'starting' | 'processing' | 'succeeded' | 'failed' | 'canceled' | 'aborted';

export interface ScriptedReply {
  /** The answer or the transcript. A chat's default is `Reply to: ` and the last message. */
  text?: string;
  /** The answer, in the pieces to stream. */
  chunks?: string[];
  finish?: 'stop' | 'length' | 'content_filter';
  /** In place of the image, the speech or the task's file. */
  bytes?: Uint8Array;
  delayMs?: number;
  /** Between the pieces of a stream. */
  gapMs?: number;
  /** Says nothing until the call's `release()`. Never released, it hangs. */
  hold?: boolean;
  /** Closes the socket in place of any reply. */
  drop?: boolean;
  /** After a stream's pieces: wait for `release()`, break the socket, or end with no finish reason. */
  end?: 'hold' | 'cut' | 'early';
  /** An error reply, with its `message`, `code` and `headers`. */
  status?: number;
  message?: string;
  code?: string;
  headers?: Record<string, string>;
  /** What polls find: `succeeded` by default. Change `call.task.status` later to move it on. */
  task?: TaskStatus;
  /** How many polls get a 503 first. */
  failPolls?: number;
}

export interface ScriptedCall extends Received {
  model: string;
  /** The last message, the prompt, or the text to speak. */
  prompt: string;
  at: number;
  task?: { id: string; status: TaskStatus; polls: number; logs?: string };
  release(): void;
}

type Script = ScriptedReply | ((call: ScriptedCall) => ScriptedReply | Promise<ScriptedReply>);

export interface ScriptedModel {
  id: string;
  /** `connection/id`, for a node's config. */
  ref: string;
  calls: ScriptedCall[];
  /** The call with that index, once it has come. */
  call(index?: number): Promise<ScriptedCall>;
}

export type ScriptedProvider = Awaited<ReturnType<typeof startScriptedProvider>>;

const usage = { prompt_tokens: SCRIPTED_USAGE.inputTokens, completion_tokens: SCRIPTED_USAGE.outputTokens };

/** Equal texts get equal vectors, and texts with the same letters get close ones. */
function vectorOf(text: string): number[] {
  const vector = new Array(8).fill(0);
  for (const character of text) vector[(character.codePointAt(0) ?? 0) % vector.length]++;
  return vector;
}

function promptOf({ messages, prompt, input, text }: Received['body']): string {
  const found = messages?.at(-1).content ?? prompt ?? input?.prompt ?? input ?? text ?? '';
  return [found]
    .flat()
    .map((part) => (typeof part === 'string' ? part : (part.text ?? '')))
    .join('');
}

async function chat(response: ServerResponse, call: ScriptedCall, reply: ScriptedReply, released: Promise<void>) {
  const chunks = reply.chunks ?? (reply.text ?? `Reply to: ${call.prompt}`).split(/(?<= )/);
  const finish_reason = reply.finish ?? 'stop';
  if (!call.body.stream) {
    const message = { role: 'assistant', content: chunks.join('') };
    return sendJson(response, { choices: [{ index: 0, message, finish_reason }], usage });
  }
  const emit = (event: object) => new Promise((sent) => response.write(`data: ${JSON.stringify(event)}\n\n`, sent));
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const content of chunks) {
    await emit({ choices: [{ index: 0, delta: { content } }] });
    if (reply.gapMs) await sleep(reply.gapMs);
  }
  if (reply.end === 'cut') return response.socket?.end();
  if (reply.end === 'early') return response.end();
  if (reply.end === 'hold') await released;
  await emit({ choices: [{ index: 0, delta: {}, finish_reason }], usage });
  response.end('data: [DONE]\n\n');
}

/** The JSON reply of each endpoint that needs no state. */
function jsonReply({ path, body }: ScriptedCall, { text = 'A scripted transcript.', bytes }: ScriptedReply) {
  if (path === '/v1/embeddings') {
    return { data: [body.input].flat().map((input, index) => ({ index, embedding: vectorOf(input) })), usage };
  }
  if (path.startsWith('/v1/images/')) {
    return { data: [{ b64_json: Buffer.from(bytes ?? placeholderImage().bytes).toString('base64') }] };
  }
  if (path === '/v1/audio/transcriptions') return { text, duration: 1, segments: [{ text, start: 0, end: 1 }] };
  if (path === '/v1/speech-to-text') return { text, words: [{ text, type: 'word', start: 0, end: 1 }] };
  if (path === '/v1/text-to-voice/design') return { previews: [{ generated_voice_id: 'preview' }] };
  if (path === '/v1/voices/add') return { voice_id: SCRIPTED_VOICE_ID };
  throw new Error(`nothing is at ${path}`);
}

/** `fallback` answers for every model that has no script of its own. */
export async function startScriptedProvider(fallback: Script = {}) {
  const scripts = new Map<string, { replies: Script[]; calls: ScriptedCall[] }>();
  const tasks = new Map<string, { call: ScriptedCall; reply: ScriptedReply }>();
  /** Every call that a real provider would bill, oldest first. Polls and downloads are in `requests`. */
  const calls: ScriptedCall[] = [];
  const arrivals = new EventEmitter().setMaxListeners(0);

  function serveTask(response: ServerResponse, id: string, action: string | undefined) {
    const { call, reply } = tasks.get(id) ?? {};
    if (!call?.task || !reply) return sendJson(response, { detail: 'Not found.' }, 404);
    const { task } = call;
    if (action === 'file') {
      return response.end(
        reply.bytes ?? (call.model.includes('image') ? placeholderImage() : placeholderVideo()).bytes,
      );
    }
    if (action === 'cancel') task.status = 'canceled';
    else if (task.polls++ < (reply.failPolls ?? 0)) return sendJson(response, { detail: 'Scripted outage.' }, 503);
    const output = task.status === 'succeeded' ? `${server.origin}/v1/predictions/${id}/file` : null;
    sendJson(response, { ...task, output, error: task.status === 'failed' ? (reply.message ?? 'Scripted.') : null });
  }

  function listing({ path, headers }: Received) {
    const ids = ['scripted', ...scripts.keys()];
    if (path === '/v1/voices') return { voices: [{ voice_id: SCRIPTED_VOICE_ID, name: 'Scripted' }] };
    if (path.startsWith('/v1/collections/')) return { models: [{ owner: 'scripted', name: path.split('-').at(-1) }] };
    if (headers['xi-api-key']) return ids.map((model_id) => ({ model_id, can_do_text_to_speech: true }));
    return { data: ids.filter((id) => !id.includes('/')).map((id) => ({ id })) };
  }

  async function serveCall(request: Received, response: ServerResponse) {
    const { path, body } = request;
    // A request to make a voice names no model, so the voice's name selects its script.
    const model =
      path.match(/^\/v1\/models\/(.+)\/predictions$/)?.[1] ?? body.model ?? body.model_id ?? body.name ?? '';
    let release = () => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    const call: ScriptedCall = Object.assign(request, { model, prompt: promptOf(body), at: Date.now(), release });
    const own = scripts.get(model);
    const script = own?.replies[own.calls.length] ?? own?.replies.at(-1) ?? fallback;
    calls.push(call);
    own?.calls.push(call);
    arrivals.emit('call');
    const reply = typeof script === 'function' ? await script(call) : script;

    if (path.endsWith('/predictions') && !reply.status) {
      call.task = { id: `task${tasks.size}`, status: reply.task ?? 'succeeded', polls: 0 };
      tasks.set(call.task.id, { call, reply });
    }
    if (reply.hold) await released;
    if (reply.delayMs) await sleep(reply.delayMs);
    if (reply.drop) return response.destroy();
    if (reply.status) {
      const error = { message: reply.message ?? 'A scripted fault.', code: reply.code };
      return sendJson(response, { error }, reply.status, reply.headers);
    }
    if (call.task) return sendJson(response, { id: call.task.id, status: 'starting' }, 201);
    if (path === '/v1/chat/completions') return chat(response, call, reply, released);
    if (/^\/v1\/(audio\/speech|text-to-speech\/)/.test(path))
      return response.end(reply.bytes ?? placeholderAudio().bytes);
    sendJson(response, jsonReply(call, reply));
  }

  const server = await startLoopback((request, response) => {
    const { authorization, 'xi-api-key': voiceKey } = request.headers;
    if (authorization !== `Bearer ${SCRIPTED_KEY}` && voiceKey !== SCRIPTED_KEY) {
      return sendJson(response, { error: { message: 'Incorrect API key provided.' } }, 401);
    }
    const [, taskId, action] = request.path.match(/^\/v1\/predictions\/(\w+)(?:\/(cancel|file))?$/) ?? [];
    if (taskId) return serveTask(response, taskId, action);
    if (request.raw === '{}') return sendJson(response, { error: { message: 'The request is empty.' } }, 400);
    if (request.path === '/v1/text-to-voice') return sendJson(response, { voice_id: SCRIPTED_VOICE_ID });
    return request.method === 'GET' ? sendJson(response, listing(request)) : serveCall(request, response);
  });

  /** Makes a model that gives these replies in turn, and then repeats the last. */
  const modelOn =
    (connection: string, prefix: string) =>
    (...replies: Script[]): ScriptedModel => {
      const id = `${prefix}${scripts.size}`;
      const own = { replies, calls: [] as ScriptedCall[] };
      scripts.set(id, own);
      async function call(index = 0): Promise<ScriptedCall> {
        while (!own.calls[index]) await once(arrivals, 'call');
        return own.calls[index];
      }
      return { id, ref: `${connection}/${id}`, calls: own.calls, call };
    };

  const account = { baseUrl: `${server.origin}/v1`, apiKey: SCRIPTED_KEY };
  return {
    ...server,
    calls,
    connections: {
      chat: { type: 'openai-compatible', ...account },
      clips: { type: 'replicate', ...account },
      voices: { type: 'elevenlabs', ...account },
    } as const,
    /** Text, embeddings, images, speech and transcripts. */
    model: modelOn('chat', 'model'),
    videoModel: modelOn('clips', 'scripted/video'),
    imageTaskModel: modelOn('clips', 'scripted/image'),
    voiceModel: modelOn('voices', 'voice'),
  };
}
