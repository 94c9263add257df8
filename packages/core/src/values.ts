import * as z from 'zod';
import { type BaseType, itemTypeOf, type PortType } from './port-type.ts';

/** Values by port name. */
export type Values = Record<string, unknown>;

export const fileValueSchema = z.object({
  id: z.string(),
  mime: z.string(),
  size: z.number(),
  sha256: z.string(),
  name: z.string().optional(),
});
export type FileValue = z.infer<typeof fileValueSchema>;

/** `id` is the provider's own id for the voice, which works only with that connection and model. */
export const voiceValueSchema = z.object({
  id: z.string(),
  connection: z.string(),
  model: z.string(),
  name: z.string().optional(),
});
export type VoiceValue = z.infer<typeof voiceValueSchema>;

export const embeddingValueSchema = z.object({
  model: z.string(),
  dimensions: z.number(),
  texts: z.array(z.string()),
  vectors: z.array(z.array(z.number())),
});
export type EmbeddingValue = z.infer<typeof embeddingValueSchema>;

const isFileOf = (mimePrefix: string) => (value: unknown) =>
  fileValueSchema.safeParse(value).data?.mime.startsWith(mimePrefix) ?? false;

const FITS: Record<BaseType, (value: unknown) => boolean> = {
  text: (value) => typeof value === 'string',
  number: Number.isFinite,
  boolean: (value) => typeof value === 'boolean',
  json: (value) => value !== undefined,
  embedding: (value) => embeddingValueSchema.safeParse(value).success,
  file: isFileOf(''),
  image: isFileOf('image/'),
  audio: isFileOf('audio/'),
  video: isFileOf('video/'),
  voice: (value) => voiceValueSchema.safeParse(value).success,
};

function describe(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'string')
    return `the text ${JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value)}`;
  if (typeof value !== 'object') return `the ${typeof value} ${value}`;
  const file = fileValueSchema.safeParse(value).data;
  return file ? `a file of type ${file.mime}` : 'an object';
}

/** What a value is, where it is not of the type: "the number 7", "null at [2]". Nothing where it fits. */
export function misfit(type: PortType, value: unknown, at = ''): string | undefined {
  const item = itemTypeOf(type);
  if (item && Array.isArray(value)) {
    for (const [index, child] of value.entries()) {
      const found = misfit(item, child, `${at}[${index}]`);
      if (found) return found;
    }
    return undefined;
  }
  if (!item && FITS[type as BaseType](value)) return undefined;
  return at ? `${describe(value)} at ${at}` : describe(value);
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Reads a record by a name that a user chose, which may be `constructor` or `toString`. */
export function own<T>(record: Record<string, T> | undefined, name: string): T | undefined {
  return record && Object.hasOwn(record, name) ? record[name] : undefined;
}
