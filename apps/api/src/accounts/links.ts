import { and, desc, eq, gt, isNull, lt, lte } from 'drizzle-orm';
import { v7 as uuid } from 'uuid';
import { notFound, Refusal } from '../refusal.ts';
import { sha256 } from '../sha256.ts';
import type { Db, Store, Tables } from '../store/store.ts';
import type { Role } from './actor.ts';
import { newToken } from './tokens.ts';

const MINUTE_MS = 60_000;

/** A link that is printed may end up in a log. One that an admin passes on has to wait until it is read. */
export const LINK_LIFETIME_MS = { printed: 15 * MINUTE_MS, reset: 1440 * MINUTE_MS, invitation: 7 * 1440 * MINUTE_MS };

export type Link = Tables['signInLinks']['$inferSelect'];
type LinkPurpose = ({ personId: string } | { role: Role; note: string }) & { issuerId?: string };

export interface Invitation extends Pick<Link, 'id' | 'note' | 'expiresAt'> {
  role: Role;
}

/** A browser sends a fragment to no server, so the token stays out of access logs and referrers. */
export const linkUrl = (origin: string, token: string): string => `${origin}/sign-in#${token}`;

export const deadLink = (): Refusal =>
  new Refusal('NOT_FOUND', 'This link has been used or has expired. Ask an admin for another.');

export class Links {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Gives the token. Only its hash is kept. */
  async issue(purpose: LinkPurpose, lifetimeMs: number): Promise<string> {
    const { signInLinks } = this.#store.tables;
    const token = newToken();
    const link = { id: uuid(), sha256: sha256(token), note: '', expiresAt: Date.now() + lifetimeMs, ...purpose };
    await this.#store.write(async (tx) => {
      await tx.delete(signInLinks).where(lt(signInLinks.expiresAt, Date.now()));
      await tx.insert(signInLinks).values(link);
    });
    return token;
  }

  async find(token: string): Promise<Link> {
    const { signInLinks } = this.#store.tables;
    const [link] = await this.#store.db
      .select()
      .from(signInLinks)
      .where(and(eq(signInLinks.sha256, sha256(token)), gt(signInLinks.expiresAt, Date.now())));
    if (!link) throw deadLink();
    return link;
  }

  /** Part of the transaction that acts on the link, so that a refusal leaves it unspent and only one of two wins. */
  async spend(tx: Db, { id, personId }: Link): Promise<void> {
    const { signInLinks } = this.#store.tables;
    const [spent] = await tx.delete(signInLinks).where(eq(signInLinks.id, id)).returning();
    if (!spent) throw deadLink();
    // The links of earlier starts may still stand in a log.
    if (personId) await tx.delete(signInLinks).where(and(eq(signInLinks.personId, personId), lte(signInLinks.id, id)));
  }

  async invitations(): Promise<Invitation[]> {
    const { signInLinks } = this.#store.tables;
    const links = await this.#store.db
      .select()
      .from(signInLinks)
      .where(gt(signInLinks.expiresAt, Date.now()))
      .orderBy(desc(signInLinks.id));
    return links.flatMap(({ id, role, note, expiresAt }) => (role ? [{ id, role, note, expiresAt }] : []));
  }

  async withdraw(id: string): Promise<{ note: string }> {
    const { signInLinks } = this.#store.tables;
    const [withdrawn] = await this.#store.write((tx) =>
      tx
        .delete(signInLinks)
        .where(and(eq(signInLinks.id, id), isNull(signInLinks.personId)))
        .returning({ note: signInLinks.note }),
    );
    if (!withdrawn) throw notFound('invitation', id);
    return withdrawn;
  }
}
