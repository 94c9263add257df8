import { readFile } from 'node:fs/promises';
import type { FileValue, Values, VoiceValue } from '@weir/core';
import { findTarget, type Target } from '../../connections/models.ts';
import { Failure } from '../../failure.ts';
import { joinAudio, joinableFormat } from '../../providers/audio/join-audio.ts';
import { splitSpeech } from '../../providers/split-text.ts';
import type { Attempt, Executor } from '../attempt.ts';
import { callInline } from './inline-call.ts';
import { inParts } from './parts.ts';
import { render } from './render.ts';
import { saveMedia } from './save-media.ts';
import { partOf, targetOf } from './target.ts';

async function say(attempt: Attempt<'AI_TTS' | 'AI_TTS_SYNTHESIZE'>, target: Target, voice?: string): Promise<Values> {
  const { config } = attempt.node;
  const speech = await partOf(target, 'speech');
  const pieces = splitSpeech(await render(attempt, config.text), speech.maxCharacters);
  if (pieces.length === 0) throw new Failure('INPUT_EMPTY', 'The text is empty, so there is nothing to say.');
  const format = pieces.length > 1 ? joinableFormat(config.format) : config.format;

  const parts = await inParts(attempt, target, pieces, (text) =>
    callInline(attempt, target, {
      prompt: text,
      send: (call) => speech.speak({ model: target.model, text, voice, format, speed: config.speed }, call),
      accept: ({ bytes }) => saveMedia(attempt, 'audio', [bytes]),
    }),
  );
  if (parts.length === 1) return { audio: parts[0] };
  const files = await Promise.all(parts.map((part) => attempt.services.artifacts.local(part)));
  const recordings: Uint8Array[] = [];
  for (const { path } of files) recordings.push(await readFile(path));
  return { audio: await saveMedia(attempt, 'audio', [joinAudio(recordings)]) };
}

export const speak: Executor<'AI_TTS'> = async (attempt) => {
  // A preset belongs to one provider, so a fallback elsewhere speaks in its own default voice.
  const [target, { model, voice }] = [await targetOf(attempt, 'speech'), attempt.node.config];
  const first = model ?? attempt.run.setup.models.speech;
  return say(attempt, target, first?.startsWith(`${target.connection.name}/`) ? voice : undefined);
};

export const synthesize: Executor<'AI_TTS_SYNTHESIZE'> = async (attempt) => {
  const { id, connection, model } = attempt.inputs.voice as VoiceValue;
  return say(attempt, await findTarget(attempt.services.connections, `${connection}/${model}`, 'speech'), id);
};

export const transcribe: Executor<'AI_STT'> = async (attempt) => {
  const { services, node, inputs } = attempt;
  const target = await targetOf(attempt, 'transcript');
  const transcripts = await partOf(target, 'transcript');
  const audio = await services.artifacts.local(inputs.audio as FileValue);
  const { redact } = target.connection;
  return callInline(attempt, target, {
    send: (call) => transcripts.transcribe({ model: target.model, audio, language: node.config.language }, call),
    accept: ({ text, segments }) => ({
      text: redact(text),
      segments: segments.map((segment) => ({ ...segment, text: redact(segment.text) })),
    }),
  });
};

export const createVoice: Executor<'AI_TTS_CREATE_VOICE'> = async (attempt) => {
  const { services, node, inputs } = attempt;
  const target = await targetOf(attempt, 'voices');
  const voices = await partOf(target, 'voices');
  const request = { model: target.model, name: node.config.name || node.id };
  const description = await render(attempt, node.config.description ?? '');
  const sample = node.config.mode === 'clone' && (await services.artifacts.local(inputs.sample as FileValue));
  return callInline(attempt, target, {
    send: (call) =>
      sample ? voices.clone({ ...request, sample }, call) : voices.design({ ...request, description }, call),
    async accept({ voiceId, model }) {
      const voice = { id: voiceId, connection: target.connection.name, model, name: request.name };
      await services.voices.keep(voice);
      return { voice };
    },
  });
};
