import websocket from '@fastify/websocket';
import { type CreateFastifyContextOptions, fastifyTRPCPlugin } from '@trpc/server/adapters/fastify';
import { getHTTPStatusCodeFromError } from '@trpc/server/http';
import { TRPC_ERROR_CODES_BY_KEY } from '@trpc/server/rpc';
import Fastify, { type FastifyError, type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import { signInRoutes } from '../accounts/routes.ts';
import { Throttled } from '../accounts/throttle.ts';
import { toRefusal } from '../api/errors.ts';
import { appRouter } from '../api/router.ts';
import type { Context } from '../api/trpc.ts';
import { artifactRoutes } from '../artifacts/routes.ts';
import { batchExportRoute } from '../batches/export-route.ts';
import { reportRoute } from '../console/report.ts';
import { mcpRoute } from '../mcp/route.ts';
import { descriptionRoutes } from '../openapi/routes.ts';
import { operationsRoutes } from '../operations/routes.ts';
import { Refusal } from '../refusal.ts';
import { eventStreamRoute } from '../runs/event-stream.ts';
import { webhookRoute } from '../triggers/webhook-route.ts';
import type { Weir } from '../weir.ts';
import { dropDeafClients, paceFor } from './backpressure.ts';
import { guard, routesTake } from './guard.ts';
import { restRoutes } from './rest.ts';
import { webApp } from './web-app.ts';

/** Room for the largest workflow and a few of the largest values. */
const MAX_BODY_BYTES = 64 * 1024 * 1024;

const SECURITY_HEADERS = {
  // React Flow and CodeMirror position things with inline styles.
  'content-security-policy':
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; media-src 'self' blob:; " +
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
};

const TRPC_METHODS = ['GET', 'HEAD', 'POST'];

function refusalFor(error: FastifyError): Refusal {
  if (error.statusCode === 413) return new Refusal('PAYLOAD_TOO_LARGE', 'TOO_LARGE: the request is over 64 MB.');
  if (error.statusCode === 415) return new Refusal('UNSUPPORTED_MEDIA_TYPE', 'Send Content-Type: application/json.');
  return error.statusCode && error.statusCode < 500 ? new Refusal('BAD_REQUEST', error.message) : toRefusal(error);
}

function sendError(error: FastifyError, { url }: FastifyRequest, reply: FastifyReply): FastifyReply {
  const refusal = refusalFor(error);
  const { code, message, problems } = refusal;
  const httpStatus = getHTTPStatusCodeFromError(refusal);
  if (code === 'TOO_MANY_REQUESTS')
    reply.header('retry-after', error instanceof Throttled ? error.retryAfterSeconds : 5);
  const forTrpc = { error: { message, code: TRPC_ERROR_CODES_BY_KEY[code], data: { code, httpStatus } } };
  return reply.code(httpStatus).send(url.startsWith('/trpc') ? forTrpc : { code, message, problems });
}

export async function createServer(weir: Weir): Promise<FastifyInstance> {
  const app = Fastify({
    bodyLimit: MAX_BODY_BYTES,
    forceCloseConnections: true,
    routerOptions: { maxParamLength: 1000 },
    // Users' JSON may have any keys, and nothing here merges it into other objects.
    onProtoPoisoning: 'ignore',
    onConstructorPoisoning: 'ignore',
  });
  app.setErrorHandler(sendError);
  app.addHook('onRequest', (_request, reply, done) => {
    reply.headers(SECURITY_HEADERS);
    done();
  });
  await app.register(websocket, { options: { maxPayload: 64 * 1024 } });
  dropDeafClients(app.websocketServer);
  guard(app, weir.accounts.access, weir.publicUrl);

  app.register(operationsRoutes, weir);
  app.register(descriptionRoutes);
  app.register(signInRoutes, weir);
  app.register(restRoutes, { weir });
  app.register(artifactRoutes, weir);
  app.register(eventStreamRoute, weir);
  app.register(batchExportRoute, weir);
  app.register(webhookRoute, { weir });
  app.register(mcpRoute, { weir });
  app.register(reportRoute, weir);
  app.register(async (scope) => {
    routesTake('viewer', scope);
    // tRPC takes every method, and turns each into a web Request, which throws at TRACE.
    scope.addHook('onRequest', ({ method }, reply, done) => {
      if (TRPC_METHODS.includes(method)) return done();
      reply.header('allow', TRPC_METHODS.join(', '));
      done(new Refusal('METHOD_NOT_SUPPORTED', `${method} is not allowed here. Use GET or POST.`));
    });
    await scope.register(fastifyTRPCPlugin, {
      prefix: '/trpc',
      useWSS: true,
      trpcOptions: {
        router: appRouter,
        keepAlive: { enabled: true },
        createContext: async ({ req }: CreateFastifyContextOptions): Promise<Context> => ({
          weir,
          pace: paceFor(req.socket),
          // A WebSocket's request is Node's own, without what the guard learned.
          actor: req.actor ?? (await weir.accounts.access.identify(req.headers)),
        }),
      },
    });
  });
  app.register(webApp);
  return app;
}
