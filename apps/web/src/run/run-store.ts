import { type NodeStatus, parsePortRef } from '@weir/core';
import { create } from 'zustand';

/** `live` while the node that the wire leaves is at work; the others are how the wire ended. */
export type EdgeStatus = 'live' | 'delivered' | 'skipped' | 'failed';

/** The run that the canvas shows. */
const useRun = create<{ statuses: Map<string, NodeStatus> }>(() => ({ statuses: new Map() }));

/** Nothing while no run is shown. Every node on the canvas calls this, so it must stay cheap. */
export const useNodeStatus = (id: string): NodeStatus | undefined => useRun(({ statuses }) => statuses.get(id));

/** `from` is a `NODE.PORT`. Nothing while no run is shown, or the wire has not been reached. */
export function useEdgeStatus(from: string): EdgeStatus | undefined {
  return useNodeStatus(parsePortRef(from).node) === 'RUNNING' ? 'live' : undefined;
}
