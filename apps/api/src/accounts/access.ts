import { timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { LRUCache } from 'lru-cache';
import { Refusal } from '../refusal.ts';
import { sha256 } from '../sha256.ts';
import { type Actor, hasRole, type Role } from './actor.ts';
import type { ApiKeys } from './api-keys.ts';
import type { LoadAuth } from './load-auth.ts';

/** How long a key or session is taken on trust, and so how late a change made by another process can be noticed. */
const TRUST_MS = 2000;

const ENVIRONMENT_KEY: Actor = { name: 'WEIR_API_KEY', role: 'admin' };

/** Tells who is asking. */
export class Access {
  readonly #adminKeyHash: Buffer | undefined;
  readonly #keys: ApiKeys;
  readonly #loadAuth: LoadAuth;
  readonly #recent = new LRUCache<string, Promise<Actor | undefined>>({ max: 1000, ttl: TRUST_MS });

  constructor(adminKey: string | undefined, keys: ApiKeys, loadAuth: LoadAuth) {
    this.#adminKeyHash = adminKey ? Buffer.from(sha256(adminKey)) : undefined;
    this.#keys = keys;
    this.#loadAuth = loadAuth;
  }

  async identify({ authorization, cookie }: IncomingHttpHeaders): Promise<Actor | undefined> {
    const key = /^Bearer (.+)$/i.exec(authorization ?? '')?.[1];
    if (key) {
      const hash = sha256(key);
      if (this.#adminKeyHash && timingSafeEqual(Buffer.from(hash), this.#adminKeyHash)) return ENVIRONMENT_KEY;
      return this.#cached(`key ${hash}`, () => this.#keys.identify(hash));
    }
    if (!cookie) return undefined;
    return this.#cached(`cookie ${sha256(cookie)}`, async () => (await this.#loadAuth()).identify(cookie));
  }

  /** Makes a change to people, sessions or keys count in this process at once. */
  forget(): void {
    this.#recent.clear();
  }

  /** Calls `onLost` when the headers no longer give the actor's role. Gives the function that stops the watching. */
  watch(headers: IncomingHttpHeaders, actor: Actor, onLost: () => void): (() => void) | undefined {
    if (actor === ENVIRONMENT_KEY) return undefined;
    const timer = setInterval(async () => {
      // A database that is restarting has revoked nothing.
      const current = await this.identify(headers).catch(() => actor);
      if (current?.role !== actor.role) onLost();
    }, TRUST_MS).unref();
    return () => clearInterval(timer);
  }

  #cached(credential: string, lookUp: () => Promise<Actor | undefined>): Promise<Actor | undefined> {
    const known = this.#recent.get(credential);
    if (known) return known;
    const actor = lookUp();
    this.#recent.set(credential, actor);
    return actor;
  }
}

export function requireRole(actor: Actor | undefined, role: Role): Actor {
  if (!actor) throw new Refusal('UNAUTHORIZED', 'Sign in, or send an API key as "Authorization: Bearer KEY".');
  if (!hasRole(actor, role)) throw new Refusal('FORBIDDEN', `This takes the role ${role}, and yours is ${actor.role}.`);
  return actor;
}
