import { Readable } from 'node:stream';
import { SetupError } from '../refusal.ts';

/** Long enough for a server to restart. */
const RECONNECT_MS = 60_000;

interface Observer<T> {
  onData(data: T): void;
  onError(error: Error): void;
  onComplete(): void;
  onConnectionStateChange(connection: { state: string }): void;
}

/**
 * A subscription as a stream: `subscribe((observer) => api.runs.events.subscribe({ id }, observer))`.
 * A cut connection is picked up where it broke. Leaving the loop unsubscribes.
 */
export function subscribe<T>(
  start: (observer: Observer<T>) => { unsubscribe(): void },
): AsyncIterable<T> & { push(data: T): void } {
  const stream = new Readable({ objectMode: true, read() {} });
  const giveUp = (): void => {
    stream.destroy(new SetupError('The server has not answered for a minute. Its work goes on when it is back.'));
  };
  let deadline: NodeJS.Timeout | undefined;
  const subscription = start({
    onData: (data) => stream.push(data),
    onError: (error) => stream.destroy(error),
    onComplete: () => stream.push(null),
    onConnectionStateChange({ state }) {
      if (state === 'connecting') deadline ??= setTimeout(giveUp, RECONNECT_MS);
      else deadline = void clearTimeout(deadline);
    },
  });
  return stream.on('close', () => {
    clearTimeout(deadline);
    subscription.unsubscribe();
  });
}
