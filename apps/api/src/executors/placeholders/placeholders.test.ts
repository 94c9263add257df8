import { inflateSync } from 'node:zlib';
import { fileTypeFromBuffer } from 'file-type';
import { expect, test } from 'vitest';
import { placeholderAudio, placeholderImage, placeholderVideo } from './index.ts';

test.each([placeholderImage, placeholderAudio, placeholderVideo])('%o is what it says it is', async (make) => {
  const { bytes, mime } = make();
  expect((await fileTypeFromBuffer(bytes))?.mime).toBe(mime);
  expect(bytes.length).toBeLessThan(40_000);
});

test('the image holds every pixel that its header promises', () => {
  const { bytes } = placeholderImage();
  const rows = inflateSync(bytes.subarray(bytes.indexOf('IDAT') + 4));
  expect(rows.length).toBe((1 + bytes.readUInt32BE(16) * 3) * bytes.readUInt32BE(20));
});

test('the audio lasts a second and is not silent', () => {
  const { bytes } = placeholderAudio();
  expect(bytes.readUInt32LE(40) / bytes.readUInt32LE(28)).toBe(1);
  expect(bytes.subarray(44).some((byte) => byte !== 0)).toBe(true);
});
