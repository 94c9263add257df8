import { INPUTS_ID, type NodeStatus, parsePortRef, portStatus } from '@weir/core';
import { useCallback, useSyncExternalStore } from 'react';
import { create } from 'zustand';
import type { RunView } from './run-view.ts';

// The canvas loads this before it paints, so the code that folds a run is only named here, by its type.

/** `live` while the node that the wire leaves is at work; the others are how the wire ended. */
export type EdgeStatus = 'live' | 'delivered' | 'skipped' | 'failed';

const useShown = create<{ run?: RunView }>(() => ({}));

/** Sets the run that the canvas shows. A page that sets one takes it away when it is left. */
export const showRun = (run: RunView | undefined): void => useShown.setState({ run });
export const shownRun = (): RunView | undefined => useShown.getState().run;
export const useShownRun = (): RunView | undefined => useShown(({ run }) => run);

/** Reads a run again after each frame in which the topic changed, and draws again only if what it reads differs. */
export function useRunValue<Value>(
  run: RunView | undefined,
  topic: string | undefined,
  read: (run: RunView) => Value,
): Value | undefined {
  const subscribe = useCallback((listener: () => void) => run?.subscribe(topic, listener) ?? (() => {}), [run, topic]);
  return useSyncExternalStore(subscribe, () => run && read(run));
}

/** Draws the component again after each frame in which one node, or with no `id` anything in the run, changed. */
export function useRunChanges(run: RunView | undefined, id?: string): void {
  useRunValue(run, id, (view) => view.version(id));
}

/** Nothing while no run is shown. Every node on the canvas calls this, so it must stay cheap. */
export const useNodeStatus = (id: string): NodeStatus | undefined =>
  useRunValue(useShownRun(), id, (run) => run.node(id)?.status);

/** `from` is a `NODE.PORT`. Nothing while no run is shown, or the wire has not been reached. */
export function useEdgeStatus(from: string): EdgeStatus | undefined {
  const { node, port } = parsePortRef(from);
  return useRunValue(useShownRun(), node, (run) => {
    if (node === INPUTS_ID) return run.state.seq > 0 && run.valueAt(from) !== undefined ? 'delivered' : undefined;
    const state = run.node(node);
    if (state?.status === 'RUNNING') return 'live';
    const status = state && portStatus(state, port);
    return status === 'pending' ? undefined : status;
  });
}
