import { timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { causeOf, hasEnded, own, type Values } from '@weir/core';
import type { FastifyError, FastifyInstance } from 'fastify';
import { Webhook } from 'standardwebhooks';
import { toRefusal } from '../api/errors.ts';
import { notFound, Refusal } from '../refusal.ts';
import type { RunView } from '../runs/view.ts';
import { sha256 } from '../sha256.ts';
import type { Weir } from '../weir.ts';
import { starterOf, type TriggerOf } from './triggers.ts';

/** Small, because the body of a stranger's request must be read before its signature can be checked. */
const MAX_BODY_BYTES = 1024 * 1024;

/** The library's reasons, with their remedies. */
const SIGNATURE_FAULTS: Record<string, string> = {
  'Missing required headers': 'A signed request needs the headers webhook-id, webhook-timestamp and webhook-signature.',
  'Invalid Signature Headers': 'webhook-timestamp must be a number of seconds since 1970.',
  'Message timestamp too old': "webhook-timestamp is over 5 minutes old. Sign again, or check the sender's clock.",
  'Message timestamp too new': "webhook-timestamp is in the future. Send seconds, and check the sender's clock.",
  'No matching signature found': "The signature does not match. Sign the body's exact bytes with the current secret.",
};

const unauthorized = (message: string): Refusal => new Refusal('UNAUTHORIZED', message);

function authenticate(secret: string, headers: IncomingHttpHeaders, body: Buffer): void {
  if (headers['webhook-signature'] !== undefined) {
    try {
      new Webhook(secret).verify(body, headers as Record<string, string>, { jsonParse: false });
      return;
    } catch (error) {
      throw unauthorized(SIGNATURE_FAULTS[causeOf(error)] ?? `The signature is refused: ${causeOf(error)}.`);
    }
  }
  const token = /^Bearer (.+)$/i.exec(headers.authorization ?? '')?.[1];
  if (!token) {
    throw unauthorized('Sign the request (Standard Webhooks), or send the secret as "Authorization: Bearer SECRET".');
  }
  if (!timingSafeEqual(Buffer.from(sha256(token)), Buffer.from(sha256(secret)))) {
    throw unauthorized("The bearer token is not this webhook's current secret.");
  }
}

function decode(body: Buffer): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(body);
  } catch {
    throw new Refusal('BAD_REQUEST', 'The body is not UTF-8 text. Send it in that encoding, uncompressed.');
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal('BAD_REQUEST', `The body is not valid JSON: ${causeOf(error)}.`);
  }
}

async function inputsFrom(weir: Weir, { workflowId, settings }: TriggerOf<'webhook'>, text: string): Promise<Values> {
  if (settings.bodyInput !== undefined) {
    const { inputs } = (await weir.workflows.version(workflowId)).definition.plan.workflow;
    return { [settings.bodyInput]: own(inputs, settings.bodyInput)?.type === 'text' ? text : parseJson(text) };
  }
  const fields = text.trim() === '' ? {} : parseJson(text);
  if (typeof fields === 'object' && fields !== null && !Array.isArray(fields)) return fields as Values;
  throw new Refusal('BAD_REQUEST', "The body must be a JSON object with a field for each of the workflow's inputs.");
}

async function startRun(
  weir: Weir,
  webhook: TriggerOf<'webhook'>,
  headers: IncomingHttpHeaders,
  body: Buffer,
): Promise<RunView> {
  const { id, workflowId } = webhook;
  const deliveryId = headers['webhook-id'] || headers['idempotency-key'];
  const idempotencyKey = deliveryId ? `webhook ${id} ${deliveryId}` : undefined;
  // The note is a convenience: failing to write it must not change what the sender is told.
  const note = (outcome: { runId: string } | { error: string }): Promise<void> =>
    weir.triggers.noteOutcome(id, { at: Date.now(), ...outcome }).catch(() => {});
  try {
    const inputs = await inputsFrom(weir, webhook, decode(body));
    const run = await weir.runs.start({ workflowId, inputs, idempotencyKey }, starterOf(webhook));
    await note({ runId: run.id });
    return run;
  } catch (error) {
    const refusal = toRefusal(error);
    await note({ error: refusal.message });
    throw refusal;
  }
}

/** A plain route, because a signature covers the body's exact bytes. The webhook's secret is all that it takes. */
export async function webhookRoute(app: FastifyInstance, { weir }: { weir: Weir }): Promise<void> {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  app.setErrorHandler((error: FastifyError) => {
    if (error.statusCode !== 413) throw error;
    throw new Refusal('PAYLOAD_TOO_LARGE', "The body is over a webhook's limit, 1 MB. Use the REST API for more.");
  });

  app.post<{ Params: { id: string }; Body: Buffer | undefined }>(
    '/hooks/:id',
    { config: { role: 'public' }, bodyLimit: MAX_BODY_BYTES },
    async ({ params, headers, body = Buffer.alloc(0) }, reply) => {
      const found = await weir.triggers.find(params.id);
      if (found?.type !== 'webhook') throw notFound('webhook', params.id);
      const webhook = found as TriggerOf<'webhook'>;
      authenticate(weir.triggers.secretOf(webhook), headers, body);
      if (!webhook.enabled) throw new Refusal('FORBIDDEN', "This webhook is switched off in its workflow's triggers.");

      const run = await startRun(weir, webhook, headers, body);
      if (!webhook.settings.wait) return reply.code(202).send({ id: run.id, status: run.status });
      if (!hasEnded(run.status)) await weir.runs.ended(run.id);
      const { id, status, outputs, error } = await weir.runs.get(run.id);
      return { id, status, outputs, error };
    },
  );
}
