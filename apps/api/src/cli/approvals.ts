import { createInterface } from 'node:readline/promises';
import { oneLine } from './terminal.ts';

export const hasTerminal = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Asks until it gets a yes or a no. Gives nothing where the input ends, or the signal withdraws the question. */
export async function askYesOrNo(question: string, signal: AbortSignal): Promise<boolean | undefined> {
  // The terminal stays in its usual mode, so that Ctrl-C is still a signal.
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  const prompt = (): boolean => process.stderr.write(`${oneLine(question)} [y/n] `);
  try {
    prompt();
    for await (const line of lines) {
      if (/^(y|yes|n|no)$/i.test(line.trim())) return /^y/i.test(line.trim());
      prompt();
    }
    process.stderr.write('\n');
    return undefined;
  } finally {
    lines.close();
  }
}
