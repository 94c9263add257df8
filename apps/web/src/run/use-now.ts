import { useEffect, useState } from 'react';
import type { RunView } from './run-view.ts';

const TICK_MS = 500;

/** The present, kept current while `ticking`. For a run that is shown at an earlier point, the time of that point. */
export function useNow(run: RunView, ticking: boolean): number {
  const [, setTick] = useState(0);
  const live = ticking && !run.rewound;
  useEffect(() => {
    if (!live) return;
    const timer = setInterval(() => setTick((tick) => tick + 1), TICK_MS);
    return () => clearInterval(timer);
  }, [live]);
  return run.rewound ? (run.events[run.state.seq - 1]?.at ?? 0) : Date.now();
}
