import { createWSClient } from '@trpc/client';
import { create } from 'zustand';
import { onSignInPage } from './sign-in-path.ts';

/** A reconnection that takes less than this is not worth telling anyone about. */
const OFFLINE_AFTER_MS = 1500;

/** One socket carries all of a tab's subscriptions: a browser allows only six HTTP connections to a host. */
export const socket = createWSClient({
  url: `${location.origin.replace(/^http/, 'ws')}/trpc`,
  // The server would refuse it there.
  lazy: { enabled: onSignInPage(), closeMs: 0 },
  keepAlive: { enabled: true, intervalMs: 10_000, pongTimeoutMs: 5000 },
  retryDelayMs: (attempt) => Math.min(250 * 2 ** attempt, 3000),
});

export const useConnection = create<{ offline: boolean }>(() => ({ offline: false }));

let offlineTimer: ReturnType<typeof setTimeout> | undefined;
socket.connectionState.subscribe({
  next({ state }) {
    // tRPC calls an open socket "pending".
    if (state === 'pending') {
      clearTimeout(offlineTimer);
      offlineTimer = undefined;
      useConnection.setState({ offline: false });
    } else {
      offlineTimer ??= setTimeout(() => useConnection.setState({ offline: true }), OFFLINE_AFTER_MS);
    }
  },
});
