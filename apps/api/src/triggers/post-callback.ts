import { causeOf, jsonBytes } from '@weir/core';
import { Webhook } from 'standardwebhooks';
import { PrivateAddressError } from '../providers/http/address-guard.ts';
import { retryAfterMs } from '../providers/http/classify.ts';
import { type RunView, runSummarySchema } from '../runs/view.ts';
import type { Weir } from '../weir.ts';
import type { Callback, Delivery } from './deliveries.ts';
import { notAllowed } from './destinations.ts';

export const TIMEOUT_MS = 15_000;

/** Receivers commonly refuse more. */
const MAX_OUTPUT_BYTES = 1_000_000;

export interface Answer {
  httpStatus?: number;
  /** Left out where the receiver accepted the call. */
  error?: string;
  retryAfterMs?: number;
}

function payloadOf(run: RunView): string {
  const outputs = jsonBytes(run.outputs) <= MAX_OUTPUT_BYTES ? { outputs: run.outputs } : { outputsOmitted: true };
  return JSON.stringify({
    type: `run.${run.status.toLowerCase()}`,
    timestamp: new Date(run.endedAt ?? run.createdAt).toISOString(),
    data: { ...runSummarySchema.parse(run), ...outputs },
  });
}

function faultOf(httpStatus: number): string | undefined {
  if (httpStatus < 300) return undefined;
  const remedy = httpStatus < 400 ? ' Redirects are not followed: give the final address.' : '';
  return `The receiver answered ${httpStatus}.${remedy}`;
}

/** Makes one attempt. The reply's body is never kept, so a callback cannot be used to read from its address. */
export async function postCallback(
  { runs, triggers }: Weir,
  callback: Callback,
  { id, runId }: Delivery,
  stopping: AbortSignal,
): Promise<Answer> {
  const url = new URL(callback.settings.url);
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const body = payloadOf(await runs.get(runId));
    const dispatcher = await triggers.destinations.dispatcherFor(url);
    const now = new Date();
    const reply = await dispatcher.request({
      origin: url.origin,
      path: url.pathname + url.search,
      method: 'POST',
      body,
      signal: AbortSignal.any([stopping, timeout]),
      headers: {
        'content-type': 'application/json',
        'user-agent': 'Weir',
        'webhook-id': id,
        'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
        'webhook-signature': new Webhook(triggers.secretOf(callback)).sign(id, now, body),
      },
    });
    void reply.body.dump().catch(() => {});
    const asked = { 'retry-after': String(reply.headers['retry-after'] ?? '') };
    return { httpStatus: reply.statusCode, error: faultOf(reply.statusCode), retryAfterMs: retryAfterMs(asked, '') };
  } catch (error) {
    if (error instanceof PrivateAddressError) return { error: notAllowed(url) };
    if (timeout.aborted) return { error: `The receiver did not answer within ${TIMEOUT_MS / 1000} seconds.` };
    // A name with several addresses fails with a code and no message.
    return { error: `It could not be sent: ${causeOf(error) || (error as NodeJS.ErrnoException).code}` };
  }
}
