import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { paths } from '../paths.ts';
import { Refusal } from '../refusal.ts';
import { routesTake } from './guard.ts';

/** The editor's files. They hold no data, so they need no sign-in. */
export async function webApp(app: FastifyInstance): Promise<void> {
  routesTake('public', app);
  await app.register(fastifyStatic, { root: paths.web, preCompressed: true, suppressWarning: true });
  // Vite names these after their content.
  app.addHook('onSend', async ({ url }, reply) => {
    if (url.startsWith('/assets/') && reply.statusCode === 200)
      reply.header('cache-control', 'max-age=31536000, immutable');
  });
  app.setNotFoundHandler(async ({ method, url }, reply) => {
    const isPage = method === 'GET' && !/^\/(api|trpc|assets)\b/.test(url);
    if (isPage) return reply.sendFile('index.html');
    throw new Refusal('NOT_FOUND', `There is no route ${method} ${url.split('?')[0]}.`);
  });
}
