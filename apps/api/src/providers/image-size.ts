import { refusal } from './failures.ts';

const COMMON_RATIOS = [
  [1, 1],
  [4, 3],
  [3, 4],
  [3, 2],
  [2, 3],
  [16, 9],
  [9, 16],
] as const;

export function dimensionsOf(size: string): { width: number; height: number } {
  const [, width, height] = size.match(/^([1-9]\d*)x([1-9]\d*)$/) ?? [];
  if (!width) throw refusal(`${JSON.stringify(size)} is not a size that this provider takes. Write it as 1024x1024.`);
  return { width: Number(width), height: Number(height) };
}

/** For models that take a shape instead of a size. */
export function nearestAspectRatio(size: string): `${number}:${number}` {
  const { width, height } = dimensionsOf(size);
  const distance = ([across, down]: readonly [number, number]): number =>
    Math.abs(Math.log((across * height) / (down * width)));
  const [across, down] = COMMON_RATIOS.reduce((best, ratio) => (distance(ratio) < distance(best) ? ratio : best));
  return `${across}:${down}`;
}
