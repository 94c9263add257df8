import { on, once } from 'node:events';
import { WebSocket } from 'ws';

/** Opens the tRPC socket, or throws with the status that refused it. `closed` resolves when the server ends it. */
export async function openSocket(url: string, headers: Record<string, string>) {
  const socket = new WebSocket(`${url.replace(/^http/, 'ws')}/trpc`, { headers });
  const closed = new Promise((resolve) => socket.on('close', resolve));
  socket.on('message', (data) => String(data) === 'PING' && socket.send('PONG'));
  await once(socket, 'open');
  return {
    closed,
    isOpen: () => socket.readyState === WebSocket.OPEN,
    close: () => socket.close(),
    /** The first reply to a call. */
    async call(method: string, path: string, input: unknown) {
      const id = Math.random();
      socket.send(JSON.stringify({ id, method, params: { path, input } }));
      for await (const [data] of on(socket, 'message')) {
        const reply = String(data) === 'PING' ? {} : JSON.parse(data);
        if (reply.id === id) return reply;
      }
    },
  };
}

export const bearer = (key: string) => ({ authorization: `Bearer ${key}` });
