import { hasEnded, type RunEvent } from '@weir/core';
import { useEffect, useState } from 'react';
import { api } from '../api/client.ts';
import { errorCode } from '../api/errors.ts';
import { RunView } from './run-view.ts';

const RESUME_AFTER_MS = 1000;
const HELD_BACK_MS = 2000;
const FINAL_REFUSALS = ['NOT_FOUND', 'UNAUTHORIZED', 'FORBIDDEN'];

/**
 * The socket resumes a cut subscription by itself. One that the server ends early, as when it shuts down, is taken up
 * again here, after the last event that the run has.
 */
function listen(run: RunView, signal: AbortSignal, onEnded: () => void): void {
  if (signal.aborted || run.ended) return;
  let isResuming = false;
  function resume(): void {
    if (isResuming) return;
    isResuming = true;
    setTimeout(() => {
      subscription.unsubscribe();
      listen(run, signal, onEnded);
    }, RESUME_AFTER_MS);
  }
  const subscription = api.runs.events.subscribe(
    { id: run.facts.id, lastEventId: run.events.length },
    {
      onData({ data }) {
        if (!run.append(data as RunEvent[])) resume();
        if (run.ended) onEnded();
      },
      onError: (error) => FINAL_REFUSALS.includes(errorCode(error) ?? '') || resume(),
      onComplete: resume,
    },
  );
  signal.addEventListener('abort', () => subscription.unsubscribe());
}

/** Opens a run, which then fills with its events, past and live, until it ends or the signal aborts. */
export async function followRun(id: string, signal: AbortSignal): Promise<RunView> {
  const facts = await api.runs.open.query({ id }, { signal });
  const run = new RunView(facts);
  // A run that has ended is held back for its log, so that it does not look live for a moment.
  await new Promise<void>((ready) => {
    listen(run, signal, ready);
    if (hasEnded(facts.status)) setTimeout(ready, HELD_BACK_MS);
    else ready();
  });
  signal.throwIfAborted();
  return run;
}

/** Follows a run for as long as the component is there. */
export function useRun(id: string): { run?: RunView; error?: unknown } {
  const [opened, setOpened] = useState<{ id: string; run?: RunView; error?: unknown }>();
  useEffect(() => {
    const following = new AbortController();
    followRun(id, following.signal).then(
      (run) => setOpened({ id, run }),
      (error) => following.signal.aborted || setOpened({ id, error }),
    );
    return () => following.abort();
  }, [id]);
  return opened?.id === id ? opened : {};
}
