import type { AnyTRPCProcedure } from '@trpc/server';
import type { FastifyInstance } from 'fastify';
import { appRouter } from '../api/router.ts';
import type { Meta } from '../api/trpc.ts';
import { Refusal } from '../refusal.ts';
import type { Weir } from '../weir.ts';

/** Every procedure, by its dotted path. */
export const procedures = Object.entries(appRouter._def.procedures) as unknown as [string, AnyTRPCProcedure][];

/** Serves each procedure that names a REST route. Its input is the body or the query, with the path's parameters. */
export async function restRoutes(app: FastifyInstance, { weir }: { weir: Weir }): Promise<void> {
  for (const [path, procedure] of procedures) {
    const { role, openapi } = (procedure._def.meta ?? {}) as Meta;
    if (!openapi) continue;
    app.route<{ Params: object; Querystring: object }>({
      method: openapi.method,
      url: `/api/v1${openapi.path.replace(/\{(\w+)\}/g, ':$1')}`,
      config: { role },
      async handler({ body, query, params, actor }) {
        const given: object = openapi.method === 'GET' ? (query as object) : (body ?? {});
        if (typeof given !== 'object' || Array.isArray(given)) {
          throw new Refusal('BAD_REQUEST', 'The body must be a JSON object, sent as Content-Type: application/json.');
        }
        const getRawInput = async (): Promise<object> => ({ ...given, ...(params as object) });
        return procedure({
          ctx: { weir, actor },
          path,
          type: procedure._def.type,
          getRawInput,
          signal: undefined,
          batchIndex: 0,
        });
      },
    });
  }
}
