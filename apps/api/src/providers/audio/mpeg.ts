/** MP3, and AAC in ADTS: runs of frames that each stand alone, so files join once their tags are gone. */

const ID3V1_BYTES = 128;

/** Layer III, by the index in a frame's header. */
const MPEG1_KILOBITS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG2_KILOBITS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const MPEG1_HERTZ = [44_100, 48_000, 32_000];

function withoutTags(bytes: Buffer): Buffer {
  let start = 0;
  if (bytes.length >= 10 && bytes.toString('latin1', 0, 3) === 'ID3') {
    const size = bytes.subarray(6, 10).reduce((sum, sevenBits) => sum * 128 + sevenBits, 0);
    const hasFooter = bytes.readUInt8(5) & 0x10;
    start = 10 + size + (hasFooter ? 10 : 0);
  }
  const trailer = bytes.length - ID3V1_BYTES;
  const hasTrailer = trailer >= start && bytes.toString('latin1', trailer, trailer + 3) === 'TAG';
  return bytes.subarray(start, hasTrailer ? trailer : undefined);
}

function mp3FrameBytes(header: number): number {
  const version = (header >>> 19) & 3;
  const isMpeg1 = version === 3;
  const kilobits = (isMpeg1 ? MPEG1_KILOBITS : MPEG2_KILOBITS)[(header >>> 12) & 15] ?? 0;
  const hertz = (MPEG1_HERTZ[(header >>> 10) & 3] ?? Number.POSITIVE_INFINITY) / (isMpeg1 ? 1 : version === 2 ? 2 : 4);
  const padding = (header >>> 9) & 1;
  return Math.floor(((isMpeg1 ? 144_000 : 72_000) * kilobits) / hertz) + padding;
}

/** An encoder's first frame states the length of its own file. Left in, it would make players stop there. */
function withoutLengthFrame(frames: Buffer): Buffer {
  const statesLength = /Xing|Info|VBRI/.test(frames.toString('latin1', 4, 42));
  return statesLength ? frames.subarray(mp3FrameBytes(frames.readUInt32BE(0))) : frames;
}

export function isMpeg(bytes: Buffer): boolean {
  const frames = withoutTags(bytes);
  return frames.length >= 4 && frames.readUInt16BE(0) >= 0xffe0;
}

export const joinMpeg = (files: Buffer[]): Buffer => Buffer.concat(files.map(withoutTags).map(withoutLengthFrame));
