import type { Inputs, Outputs } from '../api/client.ts';

export type Connection = Outputs['connections']['list']['connections'][number];
export type Preset = Outputs['connections']['list']['presets'][number];
export type Draft = Inputs['connections']['create']['connection'];

/** `openai`, then `openai-2`. */
export function freeName(wanted: string, taken: string[]): string {
  let name = wanted;
  for (let count = 2; taken.includes(name); count++) name = `${wanted}-${count}`;
  return name;
}

const withoutEndSlash = (url: string): string => url.trim().replace(/\/+$/, '');

export const isSameUrl = (a: string, b: string): boolean => withoutEndSlash(a) === withoutEndSlash(b);

/** A type's own address is left out, so that the connection follows it if it moves. */
export const baseUrlToSave = (type: Draft['type'], baseUrl: string, presets: Preset[]): string | undefined =>
  presets.some((preset) => preset.id === type && isSameUrl(preset.baseUrl, baseUrl)) ? undefined : baseUrl;
