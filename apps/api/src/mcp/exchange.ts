import { randomUUID } from 'node:crypto';
import { createMcpHandler, isInitializeRequest } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { log } from '../log.ts';
import type { Weir } from '../weir.ts';
import { OpenCalls } from './open-calls.ts';
import { createMcpServer } from './server.ts';

const SESSION_HEADER = 'mcp-session-id';

const cancelSchema = z.object({
  method: z.literal('notifications/cancelled'),
  params: z.object({ requestId: z.union([z.string(), z.number()]) }),
});

interface Exchange {
  request: Request;
  body: unknown;
  actorName: string;
  /** A connection that the server cuts as it stops is no cancel. */
  isClosing(): boolean;
}

/** Answers one HTTP request, in whichever revision of the protocol it speaks. */
export async function exchange(weir: Weir, { request, body, actorName, isClosing }: Exchange): Promise<Response> {
  const name = `${actorName} (MCP)`;
  const session = request.headers.get(SESSION_HEADER);
  const openCalls = session ? new OpenCalls(weir.store, actorName, session) : undefined;

  const cancel = cancelSchema.safeParse(body).data;
  const runId = cancel && (await openCalls?.runOf(cancel.params.requestId));
  if (runId) await weir.runs.cancel(runId, name);

  const handler = createMcpHandler(
    ({ era }) => createMcpServer(weir, { name, openCalls, cancelsByLeaving: () => era === 'modern' && !isClosing() }),
    { onerror: ({ message }) => log.debug({ reason: message }, 'An MCP request was refused.') },
  );
  const response = await handler.fetch(request, { parsedBody: body });
  // Nothing is stored for a session. Its id only tells apart the request ids of clients that share a key.
  if (isInitializeRequest(body)) response.headers.set(SESSION_HEADER, randomUUID());
  return response;
}
