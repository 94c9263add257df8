import type { Remedy } from '@weir/core';

interface FailureOptions {
  remedy?: Remedy;
  /** The least wait that the provider asked for. */
  retryAfterMs?: number;
  cause?: unknown;
}

/** Why a unit of work did not succeed. Its message is for users: the cause, and how to mend it. */
export class Failure extends Error {
  readonly code: string;
  readonly remedy: Remedy;
  readonly retryAfterMs: number | undefined;

  constructor(code: string, message: string, { remedy = 'fatal', retryAfterMs, cause }: FailureOptions = {}) {
    super(message, { cause });
    this.code = code;
    this.remedy = remedy;
    this.retryAfterMs = retryAfterMs;
  }
}

/** A reply that must not pass. The reason is shown to users, and told to the model on its next attempt. */
export const rejection = (reason: string): Failure => new Failure('CONTENT_REJECTED', reason, { remedy: 'content' });
