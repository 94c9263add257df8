import { rejection } from '../../failure.ts';
import type { AudioFormat } from '../capabilities.ts';
import { isMpeg, joinMpeg } from './mpeg.ts';
import { isWav, joinWav } from './wav.ts';

/** The format to ask for when speech comes in parts. Opus and FLAC cannot be joined without encoding them again. */
export function joinableFormat(wanted: AudioFormat | undefined): AudioFormat | undefined {
  if (wanted === 'flac') return 'wav';
  return wanted === 'opus' ? 'mp3' : wanted;
}

/** One valid file from the parts, in order. The bytes decide the format, since not every provider makes the one asked. */
export function joinAudio(parts: Uint8Array[]): Uint8Array {
  const [only, ...others] = parts;
  if (only && others.length === 0) return only;
  const files = parts.map(({ buffer, byteOffset, length }) => Buffer.from(buffer, byteOffset, length));
  if (only && files.every(isWav)) return joinWav(files);
  if (only && files.every(isMpeg)) return joinMpeg(files);
  throw rejection('The parts of the speech are not all WAV, MP3 or AAC, so they cannot be joined. Choose wav or mp3.');
}
