/** What all outside tasks share: a submit is never repeated on a guess, and a forgotten task has expired. */
import { Failure } from '../failure.ts';
import type { Call, TaskCapability, TaskState, Usage } from './capabilities.ts';
import { HttpFailure, statusOf } from './http/classify.ts';
import type { HttpClient, HttpRequest } from './http/client.ts';
import { summarise } from './http/error-body.ts';

function provesNoTask({ facts: { unsent, status = 0 } }: HttpFailure): boolean {
  return unsent === true || status === 503 || (status >= 400 && status < 500 && status !== 408);
}

export function outsideTasks<Request>({ submit, poll, cancel }: TaskCapability<Request>): TaskCapability<Request> {
  return {
    submit: (request, call) =>
      submit(request, call).catch((error: unknown) => {
        if (!(error instanceof HttpFailure) || provesNoTask(error)) throw error;
        throw new Failure(
          'SUBMISSION_UNKNOWN',
          "The task may or may not have started, so it was not sent again. Look for it in the provider's dashboard " +
            `before you retry. What happened: ${error.message}`,
        );
      }),
    poll: (handle, call) =>
      poll(handle, call).catch((error: unknown): TaskState => {
        if (statusOf(error) === 404 || statusOf(error) === 410) return { status: 'expired' };
        throw error;
      }),
    cancel,
  };
}

/** The statuses let through say that the task is over or past stopping, which leaves nothing to ask for. */
export const askToCancel = (http: HttpClient, request: HttpRequest, call: Call): Promise<void> =>
  http.attempt(request, (status) => [400, 404, 409].includes(status), call);

export function failed(http: HttpClient, reason: unknown): TaskState {
  const words = typeof reason === 'string' ? reason : reason ? JSON.stringify(reason) : 'The provider gave no reason.';
  return { status: 'failed', reason: summarise(http.redact(words)) };
}

export function succeeded(http: HttpClient, url: string | null | undefined, usage: Usage = {}): TaskState {
  if (!url) return failed(http, 'The task ended without a file. Check that the model makes this kind of media.');
  return { status: 'succeeded', usage, open: (call) => http.download(url, call) };
}
