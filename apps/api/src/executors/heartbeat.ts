import type { Attempt } from './attempt.ts';

const SILENCE_MS = 15_000;

/** While the work says nothing, the log says that it is still going. The work calls `heard` when it has spoken. */
export async function withHeartbeat<T>(attempt: Attempt, work: (heard: () => void) => Promise<T>): Promise<T> {
  const startedAt = Date.now();
  const timer = setInterval(
    () => attempt.report({ type: 'NODE_PROGRESS', elapsedMs: Date.now() - startedAt }),
    SILENCE_MS,
  );
  try {
    return await work(() => timer.refresh());
  } finally {
    clearInterval(timer);
  }
}
