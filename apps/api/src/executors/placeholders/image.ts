import { crc32, deflateSync } from 'node:zlib';
import type { PlaceholderMedia } from './media.ts';

type Colour = readonly [red: number, green: number, blue: number];

const WIDTH = 480;
const HEIGHT = 320;
const SKY_TOP: Colour = [178, 214, 230];
const SKY_LOW: Colour = [252, 232, 208];
const SUN: Colour = [255, 250, 236];
/** From the farthest to the nearest. */
const WAVES: readonly Colour[] = [
  [134, 188, 196],
  [78, 150, 168],
  [38, 108, 132],
];

let png: Buffer | undefined;

/** A sun over water. */
export function placeholderImage(): PlaceholderMedia {
  png ??= encodePng(paint());
  return { bytes: png, mime: 'image/png' };
}

/** Rows of RGB pixels, each after a zero byte: PNG's mark for an unfiltered row. */
function paint(): Buffer {
  const stride = 1 + WIDTH * 3;
  const rows = Buffer.alloc(stride * HEIGHT);
  for (let x = 0; x < WIDTH; x++) {
    const waves = WAVES.map((colour, n) => ({
      colour,
      crest: 195 + n * 38 + 10 * Math.sin(x / (48 + n * 14) + n * 2),
    }));
    for (let y = 0; y < HEIGHT; y++) {
      let pixel = blend(blend(SKY_TOP, SKY_LOW, y / 200), SUN, 42 - Math.hypot(x - 335, y - 115));
      for (const { colour, crest } of waves) pixel = blend(pixel, colour, y - crest);
      rows.set(pixel, y * stride + 1 + x * 3);
    }
  }
  return rows;
}

/** Given a distance in pixels as the share, it draws a smooth edge. */
function blend(under: Colour, over: Colour, share: number): Colour {
  if (share <= 0) return under;
  if (share >= 1) return over;
  const channel = (index: 0 | 1 | 2): number => under[index] + (over[index] - under[index]) * share;
  return [channel(0), channel(1), channel(2)];
}

function encodePng(rows: Buffer): Buffer {
  const eightBitRgb = Buffer.from([8, 2, 0, 0, 0]);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', Buffer.concat([uint32(WIDTH), uint32(HEIGHT), eightBitRgb])),
    chunk('IDAT', deflateSync(rows)),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
