import type { Kind, Values } from '@weir/core';
import { chunksOf } from './ai/embed.ts';
import { render } from './ai/render.ts';
import type { Attempt, Executor } from './attempt.ts';
import { type PlaceholderMedia, placeholderAudio, placeholderImage, placeholderVideo } from './placeholders/index.ts';
import { sandboxLimits } from './timeouts.ts';

// Stand-ins for the AI kinds. They render their templates for real, so that a dry run finds a missing path.

const MODEL = 'dry-run';
const DIMENSIONS = 8;
const QUOTED_CHARACTERS = 120;

const placeholderText = (prompt: string): string =>
  `[Dry run] A placeholder reply to: ${[...prompt.slice(0, 2 * QUOTED_CHARACTERS)].slice(0, QUOTED_CHARACTERS).join('')}`;

/** Each is stored once for a run, however many nodes and items ask for it. */
const storedMedia = new WeakMap<object, Map<string, Promise<unknown>>>();

async function media(attempt: Attempt, port: string, template: string, make: () => PlaceholderMedia): Promise<Values> {
  await render(attempt, template);
  const ofRun = storedMedia.get(attempt.run) ?? new Map<string, Promise<unknown>>();
  storedMedia.set(attempt.run, ofRun);
  if (!ofRun.has(port)) {
    const { bytes, mime } = make();
    ofRun.set(port, attempt.services.artifacts.save([bytes], { mime, name: `dry-run.${mime.split('/')[1]}` }));
  }
  return { [port]: await ofRun.get(port) };
}

const generate: Executor<'AI_GENERATE' | 'AI_STREAM'> = async (attempt) => {
  const { services, node, item } = attempt;
  const { prompt, system = '', schema } = node.config;
  await render(attempt, system);
  const asked = await render(attempt, prompt);
  const json = schema && (await services.sandbox.sample(schema, item ?? 0, sandboxLimits(attempt)));
  const text = schema ? JSON.stringify(json) : placeholderText(asked);
  if (node.kind === 'AI_STREAM') attempt.report({ type: 'NODE_PROGRESS', delta: text });
  return schema ? { text, json } : { text };
};

const speak: Executor<'AI_TTS' | 'AI_TTS_SYNTHESIZE'> = (attempt) =>
  media(attempt, 'audio', attempt.node.config.text, placeholderAudio);

export const DRY_EXECUTORS: { [K in Kind]?: Executor<K> } = {
  AI_GENERATE: generate,
  AI_STREAM: generate,
  AI_IMAGE: (attempt) => media(attempt, 'image', attempt.node.config.prompt, placeholderImage),
  AI_VIDEO: (attempt) => media(attempt, 'video', attempt.node.config.prompt, placeholderVideo),
  AI_TTS: speak,
  AI_TTS_SYNTHESIZE: speak,
  async AI_EMBED(attempt) {
    const texts = chunksOf(attempt);
    const vectors = texts.map((_, row) =>
      Array.from({ length: DIMENSIONS }, (_, at) => Number(at === row % DIMENSIONS)),
    );
    return { embedding: { model: MODEL, dimensions: DIMENSIONS, texts, vectors } };
  },
  async AI_STT() {
    const text = '[Dry run] A placeholder transcript.';
    return { text, segments: [{ text, startSeconds: 0, endSeconds: 1 }] };
  },
  async AI_TTS_CREATE_VOICE(attempt) {
    const { id, config } = attempt.node;
    await render(attempt, config.description ?? '');
    return { voice: { id: MODEL, connection: MODEL, model: MODEL, name: config.name ?? id } };
  },
};
