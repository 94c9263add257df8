import { Readable } from 'node:stream';
import { FormData, request as undiciRequest } from 'undici';
import type { z } from 'zod';
import type { Call, HttpExchange } from '../capabilities.ts';
import { describeFile, describeText } from '../evidence.ts';
import { refusal } from '../failures.ts';
import { type Redact, redactor } from '../redact.ts';
import { networkFailure, replyFailure, statusFailure, statusOf } from './classify.ts';
import { publicDispatcher, trustedDispatcher } from './dispatchers.ts';
import { Reply } from './reply.ts';

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface HttpRequest {
  /** A path below the base URL, or a whole URL. */
  url: string;
  /** POST if there is a body, else GET. */
  method?: 'GET' | 'POST' | 'PUT';
  headers?: Record<string, string>;
  /** An object, or JSON text. */
  json?: object | string;
  form?: Record<string, string | number | File | undefined>;
}

export interface Account {
  baseUrl: string;
  apiKey: string | undefined;
}

/** The header that carries the key, and what stands before the key in it. */
interface Auth {
  header: string;
  prefix?: string;
}

export const BEARER: Auth = { header: 'authorization', prefix: 'Bearer ' };

/** The request's body, and the text that stands for it in the evidence. */
function encode({ json, form }: HttpRequest): { body?: string | FormData; shown?: string } {
  if (json !== undefined) {
    const body = typeof json === 'string' ? json : JSON.stringify(json);
    return { body, shown: body };
  }
  if (form === undefined) return {};
  const body = new FormData();
  for (const [name, value] of Object.entries(form)) if (value !== undefined) body.append(name, value);
  const shown = JSON.stringify(form, (_, value) =>
    value instanceof File ? describeFile(value.size, value.type) : value,
  );
  return { body, shown };
}

/**
 * The one way out to a provider. It adds the key on the connection's origin and nowhere else, reaches other
 * origins only at public addresses, records each exchange, and throws a Failure for anything but a 2xx.
 */
export class HttpClient {
  readonly baseUrl: string;
  readonly redact: Redact;
  readonly #apiKey: string | undefined;
  readonly #auth: Auth;
  readonly #origin: string;

  constructor({ baseUrl, apiKey }: Account, auth: Auth) {
    this.baseUrl = baseUrl;
    this.redact = redactor(apiKey ? [apiKey] : []);
    this.#apiKey = apiKey;
    this.#auth = auth;
    this.#origin = new URL(baseUrl).origin;
  }

  async send(request: HttpRequest, call: Call): Promise<Reply> {
    const method = request.method ?? (request.json || request.form ? 'POST' : 'GET');
    let url = this.#resolve(request.url.startsWith('/') ? this.baseUrl + request.url : request.url, this.baseUrl);
    for (let redirects = 0; ; redirects++) {
      const reply = await this.#exchange(url, method, request, call);
      const { status, headers } = reply;
      if (status < 300) return reply;
      const body = this.redact(await reply.text());
      if (!REDIRECTS.includes(status) || !headers.location) throw statusFailure(url, status, headers, body);
      url = this.#resolve(headers.location, url);
      const mayFollow = method === 'GET' || (status >= 307 && url.origin === this.#origin);
      if (!mayFollow || redirects === MAX_REDIRECTS) {
        const target = this.redact(url.origin + url.pathname);
        throw refusal(`${reply.url.host} redirects to ${target}. Set the connection's base URL to the final address.`);
      }
    }
  }

  async json<T>(request: HttpRequest, schema: z.ZodType<T>, call: Call): Promise<T> {
    const reply = await this.send(request, call);
    const text = await reply.text();
    try {
      return schema.parse(JSON.parse(text));
    } catch {
      throw replyFailure(reply.url, this.redact(text));
    }
  }

  /** For a request whose reply does not matter, and for which some error statuses are as good as a success. */
  async attempt(request: HttpRequest, isHarmless: (status: number) => boolean, call: Call): Promise<void> {
    try {
      await (await this.send(request, call)).text();
    } catch (error) {
      const status = statusOf(error);
      if (status === undefined || !isHarmless(status)) throw error;
    }
  }

  /** Opens a result that a provider named. */
  async download(url: string, call: Call): Promise<Readable> {
    return url.startsWith('data:') ? Readable.from(decodeDataUrl(url)) : (await this.#result(url, call)).stream();
  }

  /** The same, for a result that is small enough to hold. */
  async downloadBytes(url: string, call: Call): Promise<Buffer> {
    return url.startsWith('data:') ? decodeDataUrl(url) : (await this.#result(url, call)).media();
  }

  async #result(url: string, call: Call): Promise<Reply> {
    const resolved = this.#resolve(url, this.baseUrl);
    return this.send({ url: resolved.href }, call).catch((error: unknown) => {
      const status = statusOf(error) ?? 0;
      if (![403, 404, 410].includes(status)) throw error;
      throw refusal(`The result is no longer at ${resolved.host} (HTTP ${status}). Run the node again.`);
    });
  }

  #resolve(address: string, base: string | URL): URL {
    const url = URL.canParse(address, base.toString()) ? new URL(address, base) : undefined;
    if (url && /^https?:$/.test(url.protocol)) return url;
    throw refusal(
      `The provider named "${this.redact(address).slice(0, 100)}", which is no web address. Check the server.`,
    );
  }

  async #exchange(url: URL, method: string, request: HttpRequest, call: Call): Promise<Reply> {
    const { signal } = call;
    signal.throwIfAborted();
    const { header, prefix = '' } = this.#auth;
    const isOwn = url.origin === this.#origin;
    const { body, shown } = encode(request);
    const plainHeaders = {
      'user-agent': 'weir',
      ...(request.json !== undefined && { 'content-type': 'application/json' }),
      ...request.headers,
    };
    const headersWith = (key: string | undefined): Record<string, string> =>
      isOwn && this.#apiKey ? { ...plainHeaders, [header]: prefix + key } : plainHeaders;
    const exchange: HttpExchange = {
      kind: 'http',
      request: {
        method,
        url: this.redact(url.href),
        headers: headersWith('[redacted]'),
        body: shown && describeText(shown, this.redact),
      },
    };
    call.record(exchange);
    try {
      const dispatcher = isOwn ? trustedDispatcher(url) : await publicDispatcher(url);
      const response = await undiciRequest(url, {
        method,
        headers: headersWith(this.#apiKey),
        body,
        signal,
        dispatcher,
      });
      const onEnd = (text: string): void => {
        exchange.response = { status: reply.status, headers: this.#describeHeaders(reply.headers), body: text };
        call.record(exchange);
      };
      const reply: Reply = new Reply(response, { url, signal, redact: this.redact, onEnd });
      return reply;
    } catch (error) {
      call.record(exchange);
      signal.throwIfAborted();
      throw networkFailure(url, error);
    }
  }

  #describeHeaders({ 'set-cookie': _session, ...headers }: Record<string, string>): Record<string, string> {
    return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, this.redact(value)]));
  }
}

const decodeDataUrl = (url: string): Buffer => Buffer.from(url.slice(url.indexOf(',') + 1), 'base64');
