import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import { type FileValue, LIMITS } from '@weir/core';
import contentDisposition from 'content-disposition';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import parseRange from 'range-parser';
import { z } from 'zod';
import { notFound, Refusal } from '../refusal.ts';
import { type Artifacts, fileTooLarge } from './artifacts.ts';
import type { ByteRange } from './blobs.ts';
import { isMedia } from './media-type.ts';

const uploadQuery = z.object({ name: z.string().max(255).optional() });

async function checkUpload({ headers }: FastifyRequest): Promise<void> {
  if (Number(headers['content-length']) > LIMITS.fileBytes) throw fileTooLarge();
  const type = headers['content-type'] ?? '';
  if (/^multipart\/form-data/i.test(type)) {
    throw new Refusal(
      'UNSUPPORTED_MEDIA_TYPE',
      'Send the file itself as the body, not a form: with curl, --data-binary @FILE.',
    );
  }
  // A browser sends an empty type for a file that it does not know, which Fastify would refuse.
  if (!type.includes('/')) delete headers['content-type'];
}

async function* bodyOf(request: IncomingMessage): AsyncIterable<Uint8Array> {
  try {
    // The request stays open after a failure, so that the reason can still be sent.
    yield* request.iterator({ destroyOnReturn: false });
  } catch (error) {
    throw request.readableAborted ? new Refusal('CLIENT_CLOSED_REQUEST', 'The upload was cut. Send it again.') : error;
  }
}

/** Only one range of bytes is served. For any other, the whole file is a right answer. */
function rangeOf(header = '', size: number): ByteRange | 'past the end' | undefined {
  if (!/^bytes=\d*-\d*$/.test(header)) return undefined;
  const ranges = parseRange(size, header);
  if (Array.isArray(ranges)) return ranges[0];
  return header.startsWith('bytes=-') ? undefined : 'past the end';
}

/** Only types that a browser cannot run are named. All else is a download of plain bytes. */
function headersFor({ mime, name }: FileValue): Record<string, string> {
  const playable = isMedia(mime);
  const inert = playable || mime === 'application/pdf' || mime === 'text/plain';
  // The library would leave Latin-1 letters raw, and clients read those in different ways.
  const fallback = name?.replace(/[^ -~]/gu, '_');
  return {
    'content-type': inert ? mime : 'application/octet-stream',
    'content-disposition': contentDisposition(name, { type: playable ? 'inline' : 'attachment', fallback }),
    'content-security-policy': "sandbox; default-src 'none'",
    'accept-ranges': 'bytes',
    'cache-control': 'private, max-age=31536000, immutable',
  };
}

/** Plain routes, not procedures, because their bodies are streams. */
export async function artifactRoutes(app: FastifyInstance, { artifacts }: { artifacts: Artifacts }): Promise<void> {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _body, done) => done(null));

  app.post('/api/v1/artifacts', { config: { role: 'operator' }, onRequest: checkUpload }, ({ query, headers, raw }) =>
    artifacts.save(bodyOf(raw), { ...uploadQuery.parse(query), mime: headers['content-type'] }),
  );

  app.get<{ Params: { id: string } }>(
    '/api/v1/artifacts/:id',
    { config: { role: 'viewer' } },
    async ({ params, headers, method }, reply) => {
      const file = await artifacts.find(params.id);
      if (!file) throw notFound('file', params.id);

      const range = rangeOf(headers.range, file.size);
      if (range === 'past the end') return reply.code(416).header('content-range', `bytes */${file.size}`).send();
      // For a HEAD, Fastify would read the whole stream and drop it.
      const body = method === 'HEAD' ? Readable.from([]) : await artifacts.blobs.read(file.sha256, range);
      if (range) reply.code(206).header('content-range', `bytes ${range.start}-${range.end}/${file.size}`);
      return reply
        .headers({ ...headersFor(file), 'content-length': range ? range.end - range.start + 1 : file.size })
        .send(body);
    },
  );
}
