import type { Remedy } from '@weir/core';

interface FailureOptions {
  remedy?: Remedy;
  /** The least wait that the provider asked for. */
  retryAfterMs?: number;
  /** The reply that was rejected. */
  reply?: string;
  cause?: unknown;
}

/** Why a unit of work did not succeed. Its message is for users: the cause, and how to mend it. */
export class Failure extends Error {
  readonly code: string;
  readonly remedy: Remedy;
  readonly retryAfterMs: number | undefined;
  readonly reply: string | undefined;

  constructor(code: string, message: string, { remedy = 'fatal', retryAfterMs, reply, cause }: FailureOptions = {}) {
    super(message, { cause });
    this.code = code;
    this.remedy = remedy;
    this.retryAfterMs = retryAfterMs;
    this.reply = reply;
  }
}

/** A reply that must not pass. The reason is shown to users, and told to the model on its next attempt. */
export const rejection = (reason: string, reply?: string): Failure =>
  new Failure('CONTENT_REJECTED', reason, { remedy: 'content', reply });
