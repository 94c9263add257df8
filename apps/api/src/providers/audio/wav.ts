import { rejection } from '../../failure.ts';

const CHUNK_HEADER_BYTES = 8;

export const isWav = (bytes: Buffer): boolean =>
  bytes.toString('latin1', 0, 4) === 'RIFF' && bytes.toString('latin1', 8, 12) === 'WAVE';

function parse(bytes: Buffer): { format: Buffer; samples: Buffer } {
  let format: Buffer | undefined;
  for (let at = 12; at + CHUNK_HEADER_BYTES <= bytes.length; ) {
    const id = bytes.toString('latin1', at, at + 4);
    const size = bytes.readUInt32LE(at + 4);
    const start = at + CHUNK_HEADER_BYTES;
    if (id === 'fmt ') format = bytes.subarray(start, start + size);
    if (id === 'data' && format && format.length >= 16) {
      // A server that streams does not know the size yet, and writes 0 or far too much.
      const samples = bytes.subarray(start, size === 0 ? undefined : start + size);
      const frameBytes = format.readUInt16LE(12) || 1;
      return { format, samples: samples.subarray(0, samples.length - (samples.length % frameBytes)) };
    }
    at = start + size + (size % 2);
  }
  throw rejection('A part of the speech is a WAV file with no sound in it.');
}

function chunk(id: string, contents: Buffer[]): Buffer[] {
  const size = contents.reduce((sum, { length }) => sum + length, 0);
  const header = Buffer.alloc(CHUNK_HEADER_BYTES);
  header.write(id, 'latin1');
  header.writeUInt32LE(size, 4);
  return [header, ...contents, Buffer.alloc(size % 2)];
}

export function joinWav(files: Buffer[]): Buffer {
  const parts = files.map(parse);
  const format = parts[0]?.format ?? Buffer.alloc(0);
  if (parts.some((part) => !part.format.equals(format))) {
    throw rejection('The parts of the speech differ in sample rate or channels, so they cannot be joined.');
  }
  const samples = parts.map((part) => part.samples);
  return Buffer.concat(chunk('RIFF', [Buffer.from('WAVE'), ...chunk('fmt ', [format]), ...chunk('data', samples)]));
}
