import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

export interface Received {
  method: string;
  /** With its query. */
  path: string;
  headers: IncomingHttpHeaders;
  raw: string;
  /** The JSON body, or the fields of a form. */
  // biome-ignore lint/suspicious/noExplicitAny: tests look into bodies of every provider's shape.
  body: any;
  /** The socket closed before the reply was complete. */
  aborted: boolean;
}

export interface Loopback {
  origin: string;
  requests: Received[];
  close(): Promise<void>;
}

export function sendJson(response: ServerResponse, body: unknown, status = 200, headers = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

async function parse(bytes: Buffer, type = ''): Promise<unknown> {
  if (type.includes('json')) return JSON.parse(bytes.toString());
  if (!type.includes('multipart')) return {};
  return Object.fromEntries(await new Response(bytes, { headers: { 'content-type': type } }).formData());
}

/** An HTTP server on a free port of this machine, which keeps the requests that it gets. */
export async function startLoopback(
  handle: (request: Received, response: ServerResponse) => unknown,
): Promise<Loopback> {
  const requests: Received[] = [];
  const server = createServer(async (incoming, response) => {
    const { method = '', url: path = '', headers } = incoming;
    const request: Received = { method, path, headers, raw: '', body: {}, aborted: false };
    response.once('close', () => {
      request.aborted = !response.writableFinished;
    });
    try {
      const bytes = await buffer(incoming);
      Object.assign(request, { raw: bytes.toString(), body: await parse(bytes, headers['content-type']) });
      requests.push(request);
      await handle(request, response);
    } catch (error) {
      if (response.headersSent) response.destroy();
      else sendJson(response, { error: { message: `The test server failed: ${error}` } }, 400);
    }
  });
  server.keepAliveTimeout = 120_000;
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
}
