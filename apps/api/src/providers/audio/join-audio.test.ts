import { expect, test } from 'vitest';
import { joinAudio, joinableFormat } from './join-audio.ts';

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1')));
const uint32 = (value) => new Uint8Array(Uint32Array.of(value).buffer);

/** 16-bit mono PCM. */
function wav(samples, { hertz = 8000, dataSize = samples.length, extra = '' } = {}) {
  const format = bytes('fmt ', uint32(16), [1, 0, 1, 0], uint32(hertz), uint32(hertz * 2), [2, 0, 16, 0]);
  const body = bytes('WAVE', format, extra, 'data', uint32(dataSize), samples);
  return bytes('RIFF', uint32(body.length), body);
}

/** 128 kbit/s at 44.1 kHz, which makes a frame 417 bytes long. */
const frame = (content) => bytes([0xff, 0xfb, 0x90, 0], `${'\0'.repeat(32)}${content}`.padEnd(413, '\0'));

test('WAV parts become one file, whatever their other chunks and stated sizes', () => {
  const tagged = wav('ccdd', { extra: bytes('LIST', uint32(3), 'abc\0') });
  const parts = [wav('aabb'), tagged, wav('eef', { dataSize: 0xffffffff }), wav('gg', { dataSize: 0 })];
  expect(joinAudio(parts)).toEqual(wav('aabbccddeegg'));
});

test("MP3 parts lose their tags and the frame that states one part's length", () => {
  const tagged = bytes('ID3', [4, 0, 0, 0, 0, 1, 2], 'x'.repeat(130), frame('Info'), frame('1'), 'TAG'.padEnd(128));
  expect(joinAudio([tagged, bytes(frame('Xing'), frame('2')), frame('3')])).toEqual(bytes(...[1, 2, 3].map(frame)));
});

test('a single part is left as it is', () => {
  const only = bytes('OggS');
  expect(joinAudio([only])).toBe(only);
});

test('parts that do not fit together are rejected', () => {
  expect(() => joinAudio([wav('aa'), wav('bb', { hertz: 16_000 })])).toThrow('sample rate');
  expect(() => joinAudio([wav('aa'), bytes('<html>')])).toThrow('cannot be joined');
  expect(() => joinAudio([wav('aa'), wav('bb').subarray(0, 30)])).toThrow('no sound');
  expect(['opus', 'flac', 'wav', undefined].map(joinableFormat)).toEqual(['mp3', 'wav', 'wav', undefined]);
});
