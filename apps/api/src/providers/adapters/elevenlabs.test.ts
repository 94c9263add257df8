import { expect, test } from 'vitest';
import { connect, failureOf, newCall, serve } from '../testing/helpers.ts';
import { sendJson } from '../testing/loopback.ts';

const voices = [
  { voice_id: 'firstId', name: 'Roger' },
  { voice_id: 'secondId', name: 'Sarah - Mature, Reassuring' },
];

async function speak(request) {
  const server = await serve((_, response) => sendJson(response, { voices }));
  const { speech } = await connect({ type: 'elevenlabs', baseUrl: server.origin });
  await speech.speak({ model: 'm', text: 'Hi', ...request }, newCall());
  return server.requests.at(-1).path;
}

test("a voice is found by its name, and the account's first is the default", async () => {
  expect(await speak({ voice: 'sarah', format: 'wav' })).toBe('/text-to-speech/secondId?output_format=wav_24000');
  expect(await speak({})).toContain('/firstId?');
});

test('an unknown voice or format is refused with the choices', async () => {
  expect((await failureOf(speak({ voice: 'alloy' }))).message).toContain('Roger, Sarah');
  expect((await failureOf(speak({ format: 'flac' }))).message).toContain('mp3, wav or opus');
});
