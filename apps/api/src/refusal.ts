import { type TRPC_ERROR_CODE_KEY, TRPCError } from '@trpc/server';
import type { Problem } from '@weir/core';

/** A request that Weir will not serve. Its message is for users, and its code picks the HTTP status. */
export class Refusal extends TRPCError {
  readonly problems: Problem[] | undefined;

  constructor(code: TRPC_ERROR_CODE_KEY, message: string, problems?: Problem[]) {
    super({ code, message });
    this.problems = problems;
  }
}

export const notFound = (what: string, id: string): Refusal => new Refusal('NOT_FOUND', `There is no ${what} "${id}".`);

export function invalid(problems: Problem[]): Refusal {
  const more = problems.length > 1 ? ` (and ${problems.length - 1} more)` : '';
  return new Refusal('BAD_REQUEST', `${problems[0]?.message}${more}`, problems);
}

/** A reason not to start, or not to go on, that the person at the terminal can mend. It is shown with no stack. */
export class SetupError extends Error {}
