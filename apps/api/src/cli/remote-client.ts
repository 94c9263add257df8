import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { createTRPCClient, httpLink, httpSubscriptionLink, splitLink } from '@trpc/client';
import { causeOf, type FileValue } from '@weir/core';
import { EventSource } from 'eventsource';
import type { AppRouter } from '../api/router.ts';
import { SetupError } from '../refusal.ts';
import type { Client } from './client.ts';

/** Sends the key, and words the failures that come before any of Weir's own replies. */
function fetcher(server: string): typeof fetch {
  const key = process.env.WEIR_API_KEY?.trim();
  if (!key) throw new SetupError(`Set WEIR_API_KEY to an API key of the server at ${server}.`);
  if (/[^ -~]/.test(key)) throw new SetupError('WEIR_API_KEY has a character that no key has. Copy the key again.');

  return async (url, init) => {
    const headers = new Headers(init?.headers);
    headers.set('authorization', `Bearer ${key}`);
    // Ready to follow a redirect, `fetch` would keep a copy of a whole upload in memory.
    const reply = await fetch(url, { ...init, headers, redirect: 'error' }).catch((error: Error) => {
      if (init?.signal?.aborted) throw error;
      const cause = causeOf(error.cause ?? error) || 'no connection';
      throw new SetupError(`The server at ${server} cannot be reached (${cause}). Check that it runs at that address.`);
    });
    if (reply.status === 401) throw new SetupError(`The server at ${server} does not accept the key in WEIR_API_KEY.`);
    const isWeirs =
      /json|event-stream/.test(reply.headers.get('content-type') ?? '') || reply.headers.has('accept-ranges');
    if (isWeirs) return reply;
    throw new SetupError(`${server} answered with HTTP ${reply.status}, and not as Weir does. Check the address.`);
  };
}

async function refusalIn(reply: Response): Promise<SetupError> {
  return new SetupError(((await reply.json()) as { message: string }).message);
}

export function remoteClient(server: string): Client {
  const send = fetcher(server);
  const url = `${server}/trpc`;
  const link = splitLink<AppRouter>({
    condition: ({ type }) => type === 'subscription',
    true: httpSubscriptionLink({ url, EventSource, eventSourceOptions: { fetch: send } }),
    false: httpLink({ url, fetch: (input, init) => send(input, init as RequestInit) }),
  });
  return {
    api: createTRPCClient<AppRouter>({ links: [link] }),
    async upload(body, { name, mime }) {
      const init = { method: 'POST', body, duplex: 'half', headers: { 'content-type': mime } };
      const reply = await send(
        `${server}/api/v1/artifacts?${new URLSearchParams({ name })}`,
        init as unknown as RequestInit,
      );
      if (!reply.ok) throw await refusalIn(reply);
      return (await reply.json()) as FileValue;
    },
    async download(id) {
      const reply = await send(`${server}/api/v1/artifacts/${encodeURIComponent(id)}`);
      if (reply.status === 404) return undefined;
      if (!reply.ok) throw await refusalIn(reply);
      return Readable.fromWeb(reply.body as ReadableStream);
    },
    async batchResults(id, format) {
      const reply = await send(`${server}/api/v1/batches/${id}/results?format=${format}`);
      if (!reply.ok) throw await refusalIn(reply);
      return Readable.fromWeb(reply.body as ReadableStream);
    },
    takeUpBatch() {},
    close: async () => {},
  };
}
