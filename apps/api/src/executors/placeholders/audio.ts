import type { PlaceholderMedia } from './media.ts';

const SAMPLES_PER_SECOND = 16_000;
const BYTES_PER_SAMPLE = 2;
const HEADER_BYTES = 44;
const NOTES = [
  { hertz: 523.25, startSeconds: 0 },
  { hertz: 783.99, startSeconds: 0.25 },
];

let wav: Buffer | undefined;

/** A soft chime of two notes, one second long. */
export function placeholderAudio(): PlaceholderMedia {
  wav ??= encodeWav(Array.from({ length: SAMPLES_PER_SECOND }, (_, index) => chime(index / SAMPLES_PER_SECOND)));
  return { bytes: wav, mime: 'audio/wav' };
}

function chime(seconds: number): number {
  return NOTES.reduce((level, { hertz, startSeconds }) => {
    const age = Math.max(0, seconds - startSeconds);
    const envelope = Math.min(1, age * 100) * Math.exp(-7 * age);
    return level + 0.25 * envelope * Math.sin(2 * Math.PI * hertz * age);
  }, 0);
}

function encodeWav(levels: readonly number[]): Buffer {
  const bytes = Buffer.alloc(HEADER_BYTES + levels.length * BYTES_PER_SAMPLE);
  bytes.write('RIFF', 0);
  bytes.writeUInt32LE(bytes.length - 8, 4);
  bytes.write('WAVEfmt ', 8);
  bytes.writeUInt32LE(16, 16); // The length of the format chunk
  bytes.writeUInt16LE(1, 20); // PCM
  bytes.writeUInt16LE(1, 22); // Mono
  bytes.writeUInt32LE(SAMPLES_PER_SECOND, 24);
  bytes.writeUInt32LE(SAMPLES_PER_SECOND * BYTES_PER_SAMPLE, 28);
  bytes.writeUInt16LE(BYTES_PER_SAMPLE, 32);
  bytes.writeUInt16LE(BYTES_PER_SAMPLE * 8, 34);
  bytes.write('data', 36);
  bytes.writeUInt32LE(bytes.length - HEADER_BYTES, 40);
  for (const [index, level] of levels.entries()) {
    bytes.writeInt16LE(Math.round(level * 0x7fff), HEADER_BYTES + index * BYTES_PER_SAMPLE);
  }
  return bytes;
}
