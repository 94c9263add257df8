import { EXIT } from './exit.ts';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** The first Ctrl-C or SIGTERM calls `windDown`, and another leaves at once. Gives the function that stops listening. */
export function onInterrupt(windDown: () => void): () => void {
  let firstAt: number | undefined;
  const listener = (): void => {
    if (firstAt === undefined) {
      firstAt = Date.now();
      windDown();
      // Under `npx`, one key press arrives twice: from the terminal, and passed on by npm.
    } else if (Date.now() - firstAt > 500) process.exit(EXIT.interrupted);
  };
  for (const signal of SIGNALS) process.on(signal, listener);
  return () => {
    for (const signal of SIGNALS) process.off(signal, listener);
  };
}
