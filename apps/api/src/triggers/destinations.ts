import type { Dispatcher } from 'undici';
import { hostOf, PrivateAddressError, publicLookup } from '../providers/http/address-guard.ts';
import { Refusal } from '../refusal.ts';

export const notAllowed = ({ host }: URL): string =>
  `${host} is a private address. An admin can allow it by adding ${host} to WEIR_CALLBACK_PRIVATE_HOSTS.`;

/** Where callbacks may go: any public address, and the private hosts that an admin has named. */
export class Destinations {
  readonly #privateHosts: string[];

  /** Each is `host`, for any port, or `host:port`. */
  constructor(privateHosts: string[]) {
    this.#privateHosts = privateHosts;
  }

  /** Spares the user a failed delivery. It is no guard, since a name may point elsewhere tomorrow. */
  async check(url: URL): Promise<void> {
    if (this.#isNamed(url)) return;
    const error = await new Promise((resolve) => publicLookup(hostOf(url), { all: true }, resolve));
    if (error instanceof PrivateAddressError) throw new Refusal('BAD_REQUEST', notAllowed(url));
  }

  /** It, or the request made with it, fails with a `PrivateAddressError` where the address is not allowed. */
  async dispatcherFor(url: URL): Promise<Dispatcher> {
    const { publicDispatcher, trustedDispatcher } = await import('../providers/http/dispatchers.ts');
    return this.#isNamed(url) ? trustedDispatcher(url) : publicDispatcher(url);
  }

  #isNamed({ hostname, port, protocol }: URL): boolean {
    const withPort = `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;
    return this.#privateHosts.includes(hostname) || this.#privateHosts.includes(withPort);
  }
}
