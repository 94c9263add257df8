import type { FastifyInstance } from 'fastify';
import { requireRole } from '../accounts/access.ts';
import type { Weir } from '../weir.ts';

/** MCP over streamable HTTP. The SDK is loaded by the first request. */
export async function mcpRoute(app: FastifyInstance, { weir }: { weir: Weir }): Promise<void> {
  let closing = false;
  app.addHook('preClose', async () => {
    closing = true;
  });

  app.route({
    method: ['POST', 'GET', 'DELETE'],
    url: '/mcp',
    // fastify's own HEAD route cannot take a `Response`.
    exposeHeadRoute: false,
    config: { role: 'operator' },
    async handler({ method, headers, body, actor }, reply) {
      const left = new AbortController();
      reply.raw.once('close', () => left.abort());
      const init = { method, headers: headers as Record<string, string>, signal: left.signal };
      const request = new Request('http://localhost/mcp', init);
      const { exchange } = await import('./exchange.ts');
      return exchange(weir, {
        request,
        body,
        actorName: requireRole(actor, 'operator').name,
        isClosing: () => closing,
      });
    },
  });
}
