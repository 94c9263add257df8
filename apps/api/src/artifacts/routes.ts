import { LIMITS } from '@weir/core';
import contentDisposition from 'content-disposition';
import type { FastifyInstance } from 'fastify';
import parseRange from 'range-parser';
import { z } from 'zod';
import { notFound } from '../refusal.ts';
import { type Artifacts, fileTooLarge } from './artifacts.ts';
import { isMedia } from './media-type.ts';

const uploadQuery = z.object({ name: z.string().max(255).optional() });

/** Plain routes, not procedures, because their bodies are streams. */
export async function artifactRoutes(app: FastifyInstance, { artifacts }: { artifacts: Artifacts }): Promise<void> {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _body, done) => done(null));

  app.post('/api/v1/artifacts', { config: { role: 'operator' } }, async ({ query, headers, raw }) => {
    if (Number(headers['content-length']) > LIMITS.fileBytes) throw fileTooLarge();
    // The request stays open after a failure, so that the reason can still be sent.
    const bytes = raw.iterator({ destroyOnReturn: false });
    return artifacts.save(bytes, { ...uploadQuery.parse(query), mime: headers['content-type'] });
  });

  app.get<{ Params: { id: string } }>(
    '/api/v1/artifacts/:id',
    { config: { role: 'viewer' } },
    async (request, reply) => {
      const file = await artifacts.find(request.params.id);
      if (!file) throw notFound('file', request.params.id);

      const ranges = request.headers.range ? parseRange(file.size, request.headers.range) : undefined;
      if (ranges === -1) return reply.code(416).header('content-range', `bytes */${file.size}`).send();
      const range = Array.isArray(ranges) && ranges.type === 'bytes' && ranges.length === 1 ? ranges[0] : undefined;
      const body = await artifacts.blobs.read(file.sha256, range);
      if (range) reply.code(206).header('content-range', `bytes ${range.start}-${range.end}/${file.size}`);

      // Only types that a browser cannot run are named. All else is a download of plain bytes.
      const playable = isMedia(file.mime);
      const inert = playable || file.mime === 'application/pdf' || file.mime === 'text/plain';
      return reply
        .headers({
          'content-type': inert ? file.mime : 'application/octet-stream',
          'content-length': range ? range.end - range.start + 1 : file.size,
          'content-disposition': contentDisposition(file.name, { type: playable ? 'inline' : 'attachment' }),
          'content-security-policy': "sandbox; default-src 'none'",
          'accept-ranges': 'bytes',
          'cache-control': 'private, max-age=31536000, immutable',
        })
        .send(body);
    },
  );
}
