import { and, eq, ne, or } from 'drizzle-orm';
import { notFound, Refusal } from '../refusal.ts';
import type { Db, Store } from '../store/store.ts';
import type { Role } from './actor.ts';
import type { Profile } from './schemas.ts';

export interface Person extends Profile {
  id: string;
  role: Role;
  createdAt: number;
  passwordHash: string | null;
}

const emailTaken = (email: string): Refusal =>
  new Refusal('CONFLICT', `${email} already has an account here. Sign in with it, or give another email.`);

/** The methods that take `tx` are steps of a caller's transaction. */
export class People {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Oldest first. */
  async list(only?: { id: string } | { email: string }): Promise<Person[]> {
    const { people, passwords } = this.#store.tables;
    const { id, name, email, role, createdAt } = people;
    const rows = await this.#store.db
      .select({ id, name, email, role, createdAt, passwordHash: passwords.password })
      .from(people)
      .leftJoin(passwords, eq(passwords.id, id))
      .where(only && ('id' in only ? eq(id, only.id) : eq(email, only.email)))
      .orderBy(createdAt, id);
    return rows.map((row) => ({ ...row, createdAt: row.createdAt.getTime() }));
  }

  async get(id: string): Promise<Person> {
    const [person] = await this.list({ id });
    if (!person) throw notFound('person', id);
    return person;
  }

  async add(tx: Db, person: Profile & { id: string; role: Role }): Promise<void> {
    const now = new Date();
    const [added] = await tx
      .insert(this.#store.tables.people)
      .values({ ...person, emailVerified: false, createdAt: now, updatedAt: now })
      .onConflictDoNothing()
      .returning();
    if (!added) throw emailTaken(person.email);
  }

  async setProfile(tx: Db, id: string, profile: Profile): Promise<void> {
    const { people } = this.#store.tables;
    const [other] = await tx
      .select()
      .from(people)
      .where(and(eq(people.email, profile.email), ne(people.id, id)));
    if (other) throw emailTaken(profile.email);
    await tx
      .update(people)
      .set({ ...profile, updatedAt: new Date() })
      .where(eq(people.id, id));
  }

  /** Whoever else could get in as this person, by a session or an unused link, no longer can. */
  async setPassword(tx: Db, id: string, hash: string, keptSessionId = ''): Promise<void> {
    const { passwords, sessions, signInLinks } = this.#store.tables;
    const change = { password: hash, updatedAt: new Date() };
    await tx
      .insert(passwords)
      .values({ id, userId: id, accountId: id, providerId: 'credential', createdAt: new Date(), ...change })
      .onConflictDoUpdate({ target: passwords.id, set: change });
    await tx.delete(sessions).where(and(eq(sessions.userId, id), ne(sessions.id, keptSessionId)));
    await tx.delete(signInLinks).where(eq(signInLinks.personId, id));
  }

  async setRole(id: string, role: Role): Promise<void> {
    const { people, signInLinks } = this.#store.tables;
    await this.#store.write(async (tx) => {
      if (role !== 'admin') {
        await this.#requireAnotherAdmin(tx, id);
        await tx.delete(signInLinks).where(eq(signInLinks.issuerId, id));
      }
      await tx.update(people).set({ role, updatedAt: new Date() }).where(eq(people.id, id));
    });
  }

  async remove(id: string): Promise<void> {
    const { people, passwords, sessions, signInLinks } = this.#store.tables;
    await this.#store.write(async (tx) => {
      await this.#requireAnotherAdmin(tx, id);
      await tx.delete(people).where(eq(people.id, id));
      await tx.delete(passwords).where(eq(passwords.id, id));
      await tx.delete(sessions).where(eq(sessions.userId, id));
      await tx.delete(signInLinks).where(or(eq(signInLinks.personId, id), eq(signInLinks.issuerId, id)));
    });
  }

  async #requireAnotherAdmin(tx: Db, id: string): Promise<void> {
    const { people } = this.#store.tables;
    // An update, because it locks the rows on both databases: two admins cannot each remove the other.
    const admins = await tx.update(people).set({ role: 'admin' }).where(eq(people.role, 'admin')).returning();
    if (admins.every((admin) => admin.id === id)) {
      throw new Refusal('CONFLICT', 'Weir needs at least one admin. Make someone else an admin first.');
    }
  }
}
