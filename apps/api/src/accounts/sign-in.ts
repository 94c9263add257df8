import { v7 as uuid } from 'uuid';
import { z } from 'zod';
import { Refusal } from '../refusal.ts';
import type { Db } from '../store/store.ts';
import type { Accounts } from './accounts.ts';
import type { Role } from './actor.ts';
import type { Cookies } from './better-auth.ts';
import { deadLink, type Link } from './links.ts';
import { actorName, OWNER } from './owner.ts';
import { newPasswordSchema, profileSchema } from './schemas.ts';
import type { AttemptSource } from './throttle.ts';

/** What a link is for, and so what its page has to ask for: nothing, a new password, or a whole account. */
export type LinkPurpose =
  | { purpose: 'claim' }
  | { purpose: 'sign-in' | 'reset'; personId: string; email: string }
  | { purpose: 'join'; role: Role };

/** What using a link does, and who is then signed in. */
interface Entrance {
  person: { id: string; email: string };
  change?: (tx: Db) => Promise<void>;
}

const resetForm = z.strictObject({ password: newPasswordSchema });
const joinForm = profileSchema.extend(resetForm.shape);

export async function purposeOf({ people }: Accounts, { personId, role }: Link): Promise<LinkPurpose> {
  if (role) return { purpose: 'join', role };
  const everyone = await people.list();
  if (everyone.length === 0) return { purpose: 'claim' };
  const person = everyone.find(({ id }) => id === personId);
  if (!person) throw deadLink();
  return { purpose: person.passwordHash ? 'reset' : 'sign-in', personId: person.id, email: person.email };
}

async function entranceFor({ people, loadAuth }: Accounts, link: LinkPurpose, form: unknown): Promise<Entrance> {
  const { hashPassword } = await loadAuth();
  switch (link.purpose) {
    case 'claim':
      return { person: OWNER, change: (tx) => people.add(tx, OWNER) };
    case 'sign-in':
      return { person: { id: link.personId, email: link.email } };
    case 'reset': {
      const hash = await hashPassword(resetForm.parse(form).password);
      const person = { id: link.personId, email: link.email };
      return { person, change: (tx) => people.setPassword(tx, person.id, hash) };
    }
    case 'join': {
      const { password, ...profile } = joinForm.parse(form);
      const hash = await hashPassword(password);
      const person = { ...profile, id: uuid(), role: link.role };
      return { person, change: (tx) => people.add(tx, person).then(() => people.setPassword(tx, person.id, hash)) };
    }
  }
}

export async function signInByLink(accounts: Accounts, token: string, form: unknown): Promise<Cookies> {
  const { store, links, audit, access, throttle, loadAuth } = accounts;
  const link = await links.find(token);
  const purpose = await purposeOf(accounts, link);
  const { person, change } = await entranceFor(accounts, purpose, form);
  await store.write(async (tx) => {
    await links.spend(tx, link);
    await change?.(tx);
  });
  access.forget();
  if (purpose.purpose === 'reset') await throttle.pardon(person.email);
  await audit.record(actorName(person), `link.${purpose.purpose}`, link.role ? { role: link.role } : {});
  return (await loadAuth()).startSession(person.id);
}

export async function signInByPassword(accounts: Accounts, from: AttemptSource, password: string): Promise<Cookies> {
  const { people, audit, throttle, loadAuth } = accounts;
  const { email, address = '' } = from;
  const cookies = await throttle.attempt(from, async () => (await loadAuth()).signIn(email, password));
  // Anyone can type an email, so only those of real people are worth a record.
  const [person] = await people.list({ email });
  if (person) await audit.record(email, cookies ? 'password.accepted' : 'password.refused', { address });
  if (!cookies) throw new Refusal('UNAUTHORIZED', 'The email or the password is wrong.');
  return cookies;
}
