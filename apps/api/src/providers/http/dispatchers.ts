import { Agent, type Dispatcher, EnvHttpProxyAgent } from 'undici';
import { assertNoPrivateLiteral, hostOf, PrivateAddressError, publicLookup } from './address-guard.ts';

/** A model may think for many minutes before its first byte: the caller's signal is the only deadline. */
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };

/** Many proxies open tunnels to port 443 only, so plain HTTP is forwarded instead. */
const THROUGH_PROXY = { ...PATIENT, proxyTunnel: false };

const HAS_PROXY = ['https_proxy', 'HTTPS_PROXY', 'http_proxy', 'HTTP_PROXY'].some((name) => process.env[name]);
const LOOPBACK = /^(localhost|127(\.\d+){3}|::1|0\.0\.0\.0)$/;

const direct = new Agent(PATIENT);
const proxied = new EnvHttpProxyAgent(THROUGH_PROXY);
const guarded = new EnvHttpProxyAgent({ ...THROUGH_PROXY, connect: { lookup: publicLookup } });

/** For an address that an administrator gave. A proxy's loopback is not ours, so local servers skip it. */
export const trustedDispatcher = (url: URL): Dispatcher => (LOOPBACK.test(hostOf(url)) ? direct : proxied);

/**
 * For any other URL. It, or the request, fails with a `PrivateAddressError` unless the host is public.
 * The dispatcher follows no redirect: ask again for each one.
 */
export async function publicDispatcher(url: URL): Promise<Dispatcher> {
  assertNoPrivateLiteral(url);
  if (HAS_PROXY) {
    // The proxy makes the connection, so the name can only be checked beforehand, if it resolves here at all.
    const error = await new Promise((resolve) => publicLookup(hostOf(url), { all: true }, resolve));
    if (error instanceof PrivateAddressError) throw error;
  }
  return guarded;
}
