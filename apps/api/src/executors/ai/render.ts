import type { Attempt } from '../attempt.ts';
import { sandboxLimits } from '../timeouts.ts';

/** Fills in one of an AI node's templates. The node's `timeoutMs` is for its call, not for this. */
export const render = (attempt: Attempt, template: string): Promise<string> =>
  attempt.services.sandbox.template(template, attempt.inputs, sandboxLimits(attempt));
