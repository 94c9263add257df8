import { Readable } from 'node:stream';
import type { RunEvent } from '@weir/core';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { byId, seqSchema } from '../api/schemas.ts';
import type { Weir } from '../weir.ts';
import { follow } from './follow.ts';

/** Proxies close a connection that stays silent for a minute, as one does while a run waits for a person. */
const KEEP_ALIVE_MS = 20_000;

const headersSchema = z.object({ 'last-event-id': seqSchema.default(0) });

async function* frames(batches: AsyncIterable<RunEvent[]>): AsyncIterable<string> {
  yield ':\n\n';
  for await (const events of batches) {
    yield events.map((event) => `id: ${event.seq}\ndata: ${JSON.stringify(event)}\n\n`).join('');
  }
}

export async function eventStreamRoute(app: FastifyInstance, weir: Weir): Promise<void> {
  app.get('/api/v1/runs/:id/events', { config: { role: 'viewer' } }, async ({ params, headers }, reply) => {
    const { id } = await weir.history.record(byId.parse(params).id);
    const after = headersSchema.parse(headers)['last-event-id'];
    const gone = new AbortController();
    const body = Readable.from(frames(follow(weir, id, after, gone.signal)), { objectMode: false });
    const keepAlive = setInterval(() => reply.raw.writableEnded || reply.raw.write(':\n\n'), KEEP_ALIVE_MS);
    reply.raw.on('close', () => {
      clearInterval(keepAlive);
      gone.abort();
    });
    return reply
      .headers({ 'content-type': 'text/event-stream', 'cache-control': 'no-store', 'x-accel-buffering': 'no' })
      .send(body);
  });
}
