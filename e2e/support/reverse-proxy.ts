import { once } from 'node:events';
import { createServer, type IncomingMessage, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';

/** A reverse proxy on loopback. It passes on the visitor's Host, or else names the server, as nginx does by default. */
export async function startReverseProxy({ keepsHost }: { keepsHost: boolean }) {
  const sockets = new Set<Duplex>();
  const forward = ({ url, method, headers }: IncomingMessage) => {
    const { hostname, port, host } = new URL(proxy.target);
    return request({ hostname, port, method, path: url, headers: { ...headers, ...(!keepsHost && { host }) } });
  };

  const server = createServer((incoming, outgoing) => {
    const upstream = forward(incoming).on('error', () => outgoing.destroy());
    upstream.on('response', (reply) =>
      pipeline(reply, outgoing.writeHead(reply.statusCode ?? 502, reply.headers), () => {}),
    );
    incoming.pipe(upstream);
  });
  server.on('connection', (socket) => sockets.add(socket));
  server.on('upgrade', (incoming, visitor) => {
    const upstream = forward(incoming).on('error', () => visitor.destroy());
    upstream.on('upgrade', ({ headers }, origin, head) => {
      proxy.upgrades++;
      const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
      visitor.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join('')}\r\n`);
      visitor.write(head);
      pipeline(visitor, origin, visitor, () => {});
    });
    upstream.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const proxy = {
    port: (server.address() as AddressInfo).port,
    target: '',
    upgrades: 0,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
  return proxy;
}
