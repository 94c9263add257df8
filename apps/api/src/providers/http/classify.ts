/** Turns what went wrong on the wire into a Failure that names the cause and the remedy. */
import { Failure } from '../../failure.ts';
import { causesOf } from '../failures.ts';
import { PrivateAddressError } from './address-guard.ts';
import { summarise } from './error-body.ts';

interface Facts {
  transient: boolean;
  /** The reply's status, if it was an error status. */
  status?: number;
  /** The provider's own words. */
  said?: string;
  /** The request never left this machine. */
  unsent?: boolean;
  retryAfterMs?: number;
}

export class HttpFailure extends Failure {
  readonly facts: Facts;

  constructor(message: string, facts: Facts) {
    const remedy = facts.transient ? 'transient' : 'fatal';
    super(facts.transient ? 'PROVIDER_UNAVAILABLE' : 'PROVIDER_REJECTED', message, { ...facts, remedy });
    this.facts = facts;
  }
}

export const statusOf = (error: unknown): number | undefined =>
  error instanceof HttpFailure ? error.facts.status : undefined;

const NO_CREDIT = /insufficient.(quota|balance|credit)|billing_hard_limit|arrearage|credit balance|exhausted balance/i;
const OVERFLOW =
  /context.(length|size|window)|maximum context|prompt is too long|input.{0,40}(too (long|large)|exceeds the max)|range of input length/i;
const BAD_KEY = /api.?key.{0,20}(not valid|invalid|expired)|(invalid|incorrect).{0,4}api.?key/i;
const NO_MODEL = /model.{0,120}(not.found|not exist)|(unknown|invalid|no such) model|not_found.{0,40}model/i;
const UNSUPPORTED_INPUT = /(image|audio) input is not supported/;
const WRONG_MODEL = /not support|unsupported.model|not a chat model/i;

interface Diagnosis {
  cause: string;
  remedy: string;
  transient?: boolean;
}

/** Statuses alone mislead: a spent quota comes as 429 or 401, a bad key as 400, an overflow as 500. */
function diagnose(status: number, body: string): Diagnosis {
  if (status === 402 || NO_CREDIT.test(body) || (status === 401 && body.includes('quota_exceeded'))) {
    return { cause: 'has no quota left for this key', remedy: 'Add credit or raise the limit at the provider.' };
  }
  if (status === 429) {
    const remedy = "If it keeps happening, lower the connection's requests per minute or concurrent calls.";
    return { cause: 'is limiting the rate of calls', remedy, transient: true };
  }
  if (status === 413 || OVERFLOW.test(body)) {
    const remedy = 'Shorten or split the input, or choose a model with a larger context.';
    return { cause: 'found the input too long for the model', remedy };
  }
  const isUnsupported = status === 501 || UNSUPPORTED_INPUT.test(body);
  if (status === 408 || (status >= 500 && !isUnsupported)) {
    return { cause: 'is unavailable', remedy: 'Try again later, or check the server.', transient: true };
  }
  if (status === 401 || BAD_KEY.test(body)) {
    return { cause: 'did not accept the key', remedy: "Check the connection's API key." };
  }
  if (status === 403) {
    return { cause: 'denied access', remedy: 'Check that the API key is right and may use this model.' };
  }
  if (status === 407) return { cause: 'is behind a proxy that wants a password', remedy: 'Put it in HTTPS_PROXY.' };
  if (isUnsupported || WRONG_MODEL.test(body)) {
    return { cause: 'cannot do this with that model', remedy: 'Choose another model, or remove the setting it names.' };
  }
  if (NO_MODEL.test(body)) {
    return { cause: 'does not know that model', remedy: "Choose one from the connection's list of models." };
  }
  if (status === 404 || status === 405) {
    const remedy = "Check the model's name, the base URL (often ending in /v1), and that it does this kind of work.";
    return { cause: 'has nothing at that address', remedy };
  }
  return { cause: 'refused the request', remedy: "Check the node's model and settings." };
}

/** `Retry-After` is seconds or a date. Google says it in the body instead. */
export function retryAfterMs(headers: Record<string, string>, body: string, nowMs = Date.now()): number | undefined {
  const asked = headers['retry-after'] ?? body.match(/"retryDelay":\s*"([\d.]+)s"/)?.[1];
  if (!asked) return undefined;
  const waitMs = Number.isNaN(Number(asked)) ? Date.parse(asked) - nowMs : Number(asked) * 1000;
  return Number.isFinite(waitMs) ? Math.max(0, Math.ceil(waitMs)) : undefined;
}

const quoting = (said: string): string => (said ? `: ${said.replace(/[.。]$/, '')}.` : '.');

/** No rule needs more of a body, and a long page could match one by chance. */
const gistOf = (body: string): string => (body.trimStart().startsWith('<') ? '' : body.slice(0, 4000));

export function statusFailure(url: URL, status: number, headers: Record<string, string>, body: string): HttpFailure {
  const { cause, remedy, transient = false } = diagnose(status, gistOf(body));
  const said = summarise(body);
  return new HttpFailure(`${url.host} ${cause} (HTTP ${status})${quoting(said)} ${remedy}`, {
    transient,
    status,
    said,
    retryAfterMs: retryAfterMs(headers, body),
  });
}

/** A reply that began as a success but holds an error, or is not in the provider's format. */
export function replyFailure(url: URL, body: string): HttpFailure {
  const said = summarise(body);
  if (!/^\s*\{.*"error"\s*:\s*["{]/s.test(gistOf(body))) {
    const remedy = "Check the connection's type and its base URL, which often ends in /v1.";
    return new HttpFailure(`${url.host} sent a reply that Weir cannot read${quoting(said)} ${remedy}`, {
      transient: true,
    });
  }
  const status = Number(body.match(/"(?:code|status)"\s*:\s*"?([45]\d\d)\b/)?.[1] ?? 500);
  const { cause, remedy, transient = false } = diagnose(status, gistOf(body));
  return new HttpFailure(`${url.host} ${cause}${quoting(said)} ${remedy}`, { transient });
}

export function networkFailure(url: URL, error: unknown): HttpFailure {
  const causes: NodeJS.ErrnoException[] = causesOf(error);
  const unsent = (message: string, transient = true): HttpFailure =>
    new HttpFailure(message, { transient, unsent: true });
  if (causes.some((cause) => cause instanceof PrivateAddressError)) {
    return unsent(
      `The provider pointed to ${url.origin}, a private address. Weir fetches only from public addresses and from ` +
        "the connection's own origin, so serve results from there.",
      false,
    );
  }
  const { code = '', syscall, message = String(error) } = causes.at(-1) ?? {};
  if (syscall === 'getaddrinfo') {
    return unsent(`The name ${url.hostname} was not found (${code}). Check the base URL, the network and HTTPS_PROXY.`);
  }
  if (syscall === 'connect' || code === 'UND_ERR_CONNECT_TIMEOUT') {
    return unsent(`Cannot connect to ${url.host} (${message}). Check that the server is running, and the base URL.`);
  }
  if (/CERT|SIGNATURE/.test(code)) {
    return unsent(`The certificate of ${url.host} is not trusted (${code}). Name its issuer in NODE_EXTRA_CA_CERTS.`);
  }
  if (code === 'ERR_SSL_WRONG_VERSION_NUMBER') {
    return unsent(`${url.host} does not speak HTTPS. Start the base URL with http:// instead.`);
  }
  if (message.startsWith('Proxy response')) {
    return unsent(`The proxy refused to connect to ${url.host} (${message}). Check HTTPS_PROXY and NO_PROXY.`);
  }
  return new HttpFailure(
    `The connection to ${url.host} broke before the reply was complete (${message}). Try again, or check the server.`,
    { transient: true },
  );
}
