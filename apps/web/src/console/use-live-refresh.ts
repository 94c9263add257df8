import { useEffect } from 'react';
import { api, queryClient, trpc } from '../api/client.ts';

/** A tab rests this many times as long as its last refresh took, so ten of them cannot keep the server busy. */
const REST_FACTOR = 8;
const MIN_REST_MS = 400;
const MAX_REST_MS = 3000;

const LISTS = [trpc.runs.list, trpc.runs.counts];

/** Reads again the lists of runs that are on screen. */
export const refreshRuns = (): Promise<unknown> =>
  Promise.all(LISTS.map((query) => queryClient.invalidateQueries(query.pathFilter())));

/** Keeps those lists current. A hidden tab asks for nothing, and catches up when it is shown. */
export function useLiveRefresh(enabled: boolean): void {
  useEffect(() => {
    if (!enabled) return;
    let isStale = false;
    let isBusy = false;
    async function catchUp(): Promise<void> {
      if (isBusy) return;
      isBusy = true;
      while (isStale && !document.hidden) {
        // A first load that is under way is not begun again, and may have been read before the change.
        isStale = LISTS.some((query) => queryClient.isFetching(query.pathFilter()) > 0);
        const began = performance.now();
        await refreshRuns();
        const restMs = Math.min(Math.max((performance.now() - began) * REST_FACTOR, MIN_REST_MS), MAX_REST_MS);
        await new Promise((resolve) => setTimeout(resolve, restMs));
      }
      isBusy = false;
    }
    const subscription = api.runs.changes.subscribe(undefined, {
      onData() {
        isStale = true;
        void catchUp();
      },
    });
    document.addEventListener('visibilitychange', catchUp);
    return () => {
      isStale = false;
      subscription.unsubscribe();
      document.removeEventListener('visibilitychange', catchUp);
    };
  }, [enabled]);
}
