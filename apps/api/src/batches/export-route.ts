import { parse } from 'node:path';
import { Readable } from 'node:stream';
import contentDisposition from 'content-disposition';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { byId } from '../api/schemas.ts';
import type { Weir } from '../weir.ts';
import { EXPORT_FORMATS, exportBatch } from './export.ts';

const querySchema = z.strictObject({ format: z.enum(EXPORT_FORMATS).default('jsonl') });

const MEDIA_TYPES = { csv: 'text/csv', jsonl: 'application/jsonl' };

/** A plain route, not a procedure, because its reply is a stream. */
export async function batchExportRoute(app: FastifyInstance, weir: Weir): Promise<void> {
  app.get('/api/v1/batches/:id/results', { config: { role: 'viewer' } }, async ({ params, query }, reply) => {
    const { format } = querySchema.parse(query);
    const batch = await weir.batches.get(byId.parse(params).id);
    const text = await exportBatch(weir, batch, format);
    const name = `${parse(batch.fileName).name}-${batch.dryRun ? 'dry-run' : 'results'}.${format}`;
    return reply
      .headers({
        'content-type': `${MEDIA_TYPES[format]}; charset=utf-8`,
        'content-disposition': contentDisposition(name),
        'accept-ranges': 'none',
        'cache-control': 'no-store',
      })
      .send(Readable.from(text, { objectMode: false }));
  });
}
