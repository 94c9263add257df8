import { buffer } from 'node:stream/consumers';
import type { ContentBlock, ReadResourceResult } from '@modelcontextprotocol/server';
import { baseTypeOf, type FileValue, isFileType, type PortType } from '@weir/core';
import { z } from 'zod';
import type { Artifacts } from '../artifacts/artifacts.ts';
import { notFound, Refusal } from '../refusal.ts';

export const FILE_URI_PREFIX = 'weir://files/';

/** A result has this much room for pictures and sound that the model is given directly. */
const ROOM_FOR_MEDIA_BYTES = 1024 * 1024;
const INLINE_TYPES = /^(image\/(png|jpeg|gif|webp)|audio\/.+)$/;

/** A resource travels whole, as base64 in one message. */
const MAX_RESOURCE_BYTES = 16 * 1024 * 1024;

const uploadSchema = z.object({ base64: z.base64(), name: z.string().max(255).optional() });

export const holdsFiles = (type: PortType): boolean => isFileType(baseTypeOf(type));

/** Stores the files that a file argument, or a list of them, brings as bytes. */
export async function storeUploads(artifacts: Artifacts, value: unknown): Promise<unknown> {
  if (Array.isArray(value)) return Promise.all(value.map((item) => storeUploads(artifacts, item)));
  if (typeof value !== 'object' || value === null || !('base64' in value)) return value;
  const { base64, name } = uploadSchema.parse(value);
  return artifacts.save([Buffer.from(base64, 'base64')], { name });
}

const base64Of = async ({ blobs }: Artifacts, file: FileValue): Promise<string> =>
  (await buffer(await blobs.read(file.sha256))).toString('base64');

/** A link to each file of these outputs, and the small pictures and sounds themselves. */
export async function fileBlocks(
  artifacts: Artifacts,
  outputs: [name: string, value: unknown][],
): Promise<ContentBlock[]> {
  const blocks: ContentBlock[] = [];
  let room = ROOM_FOR_MEDIA_BYTES;
  for (const [output, value] of outputs) {
    for (const { id } of [value ?? []].flat(Infinity) as FileValue[]) {
      // A script can make up the rest of a file value.
      const file = await artifacts.find(id);
      if (!file) continue;
      const { mime: mimeType, size, name = output } = file;
      blocks.push({ type: 'resource_link', uri: FILE_URI_PREFIX + id, name, mimeType, size });
      if (!INLINE_TYPES.test(mimeType) || size > room) continue;
      room -= size;
      const type = mimeType.startsWith('image/') ? 'image' : 'audio';
      blocks.push({ type, mimeType, data: await base64Of(artifacts, file) });
    }
  }
  return blocks;
}

export async function readFile(artifacts: Artifacts, uri: string): Promise<ReadResourceResult> {
  const file = uri.startsWith(FILE_URI_PREFIX) && (await artifacts.find(uri.slice(FILE_URI_PREFIX.length)));
  if (!file) throw notFound('file', uri);
  if (file.size > MAX_RESOURCE_BYTES) {
    throw new Refusal('PAYLOAD_TOO_LARGE', `The file is over 16 MB. Download it from /api/v1/artifacts/${file.id}.`);
  }
  return { contents: [{ uri, mimeType: file.mime, blob: await base64Of(artifacts, file) }] };
}
