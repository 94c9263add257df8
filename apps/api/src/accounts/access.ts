import { timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { Refusal } from '../refusal.ts';
import { sha256 } from '../sha256.ts';
import { type Actor, hasRole, type Role } from './actor.ts';

export class Access {
  readonly #adminKeyHash: Buffer | undefined;

  constructor(adminKey: string | undefined) {
    this.#adminKeyHash = adminKey ? Buffer.from(sha256(adminKey)) : undefined;
  }

  async identify({ authorization }: IncomingHttpHeaders): Promise<Actor | undefined> {
    const key = /^Bearer (.+)$/i.exec(authorization ?? '')?.[1];
    const isAdmin = key && this.#adminKeyHash && timingSafeEqual(Buffer.from(sha256(key)), this.#adminKeyHash);
    return isAdmin ? { name: 'WEIR_API_KEY', role: 'admin' } : undefined;
  }
}

export function requireRole(actor: Actor | undefined, role: Role): Actor {
  if (!actor) throw new Refusal('UNAUTHORIZED', 'Sign in, or send an API key as "Authorization: Bearer KEY".');
  if (!hasRole(actor, role)) throw new Refusal('FORBIDDEN', `This takes the role ${role}, and yours is ${actor.role}.`);
  return actor;
}
