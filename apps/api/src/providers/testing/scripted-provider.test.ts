import { buffer } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { placeholderAudio, placeholderImage, placeholderVideo } from '../../executors/placeholders/index.ts';
import { ask, connect, failureOf, fileOf, newCall } from './helpers.ts';
import { SCRIPTED_USAGE, SCRIPTED_VOICE_ID, startScriptedProvider } from './scripted-provider.ts';

const provider = await startScriptedProvider();
afterAll(provider.close);
const chat = await connect(provider.connections.chat);
const clips = await connect(provider.connections.clips);
const voices = await connect(provider.connections.voices);

test('replies come in turn, and a held one waits for its release', async () => {
  const model = provider.model({ status: 500 }, { text: 'Hello there', hold: true });
  const request = ask('Hi', { model: model.id });
  expect((await failureOf(chat.text.generate(request, newCall()))).remedy).toBe('transient');
  const answer = chat.text.generate(request, newCall());
  (await model.call(1)).release();
  expect(await answer).toEqual({ text: 'Hello there', finish: 'stop', usage: SCRIPTED_USAGE });
});

test('every inline capability works with no script', async () => {
  const model = 'anything';
  const audio = fileOf(placeholderAudio());
  expect((await chat.text.generate(ask('Hi', { onDelta: () => {} }), newCall())).text).toBe('Reply to: Hi');
  expect((await chat.embed.embed({ model, texts: ['a', 'b'] }, newCall())).vectors).toHaveLength(2);
  expect((await chat.image.draw({ model, prompt: 'A cat' }, newCall())).bytes).toEqual(placeholderImage().bytes);
  for (const { speech, transcript } of [chat, voices]) {
    expect((await speech.speak({ model, text: 'Hi' }, newCall())).bytes).toEqual(placeholderAudio().bytes);
    expect((await transcript.transcribe({ model, audio }, newCall())).text).toBe('A scripted transcript.');
  }
  const cloned = await voices.voices.clone({ model, name: 'Me', sample: audio }, newCall());
  const designed = await voices.voices.design({ model, name: 'Me', description: 'Calm' }, newCall());
  expect([cloned.voiceId, designed.voiceId]).toEqual([SCRIPTED_VOICE_ID, SCRIPTED_VOICE_ID]);
  for (const connection of [chat, clips, voices]) expect(await connection.listModels(newCall())).not.toEqual([]);
});

test('a task runs until the test moves it on', async () => {
  const model = provider.videoModel({ task: 'processing' });
  const handle = await clips.videoTask.submit({ model: model.id, prompt: 'A river' }, newCall());
  expect((await clips.videoTask.poll(handle, newCall())).status).toBe('running');
  model.calls[0].task.status = 'succeeded';
  const state = await clips.videoTask.poll(handle, newCall());
  expect(await buffer(await state.open(newCall()))).toEqual(placeholderVideo().bytes);
});
