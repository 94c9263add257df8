import type { Socket } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { WebSocketServer } from 'ws';

/** More than the largest single reply. */
const MAX_UNSENT_BYTES = 64 * 1024 * 1024;

function drained(socket: Socket): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      socket.off('drain', done).off('close', done);
      resolve();
    };
    socket.on('drain', done).on('close', done);
  });
}

export type Pace = (items: AsyncIterable<unknown>) => AsyncIterable<unknown>;

/**
 * tRPC's WebSocket adapter sends as fast as a subscription yields, and whatever the client has not read piles up in
 * memory. This asks a subscription for more only when the socket has room, so a slow client's backlog stays in the log.
 */
export function paceFor(socket: Socket): Pace {
  let room: Promise<void> | undefined;
  return async function* (items) {
    for await (const item of items) {
      yield item;
      // A long backlog must not keep the event loop to itself either.
      await nextTurn();
      while (socket.writableNeedDrain) {
        room ??= drained(socket).finally(() => {
          room = undefined;
        });
        await room;
      }
    }
  };
}

/** A client can also go on asking while it reads none of the answers. */
export function dropDeafClients(server: WebSocketServer): void {
  server.on('connection', (client) =>
    client.on('message', () => client.bufferedAmount > MAX_UNSENT_BYTES && client.terminate()),
  );
}
