/** Runs work under a signal that aborts with its parent, or with `onTime`'s error at the deadline. */
export async function withDeadline<T>(
  parent: AbortSignal | undefined,
  timeoutMs: number,
  onTime: () => Error,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  parent?.throwIfAborted();
  // Not `AbortSignal.any`: a signal that it makes stays in memory for as long as its parent does.
  const controller = new AbortController();
  const passOn = (): void => controller.abort(parent?.reason);
  parent?.addEventListener('abort', passOn);
  const timer = setTimeout(() => controller.abort(onTime()), timeoutMs);
  try {
    return await work(controller.signal);
  } catch (error) {
    throw controller.signal.aborted ? controller.signal.reason : error;
  } finally {
    clearTimeout(timer);
    parent?.removeEventListener('abort', passOn);
  }
}
