export const EXIT = {
  ok: 0,
  /** The work was done, and it failed: a failed run, a workflow with problems. */
  failed: 1,
  /** The work could not be done: a bad flag, input, file or key, or no server. */
  refused: 2,
  canceled: 3,
  /** The run waits for an approval, and there is no terminal to ask at. */
  waiting: 4,
  /** What shells report of a program that Ctrl-C ended. */
  interrupted: 130,
} as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];
