import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Audit } from '../accounts/audit.ts';
import { LINK_LIFETIME_MS, Links, linkUrl } from '../accounts/links.ts';
import { actorName, OWNER } from '../accounts/owner.ts';
import { People, type Person } from '../accounts/people.ts';
import { PRINTED_LINK_TERMS, serverAddress } from '../accounts/welcome.ts';
import { readEnvironment } from '../environment.ts';
import { SetupError } from '../refusal.ts';
import { openStore, sqliteFile } from '../store/open-store.ts';

function choose(everyone: Person[], email: string | undefined): Person | undefined {
  const admins = everyone.filter(({ role }) => role === 'admin');
  if (email === undefined) return admins[0];
  const person = everyone.find((one) => one.email === email.trim().toLowerCase());
  if (person) return person;
  const known = admins.length > 0 ? ` The admins are: ${admins.map(actorName).join(', ')}.` : '';
  throw new SetupError(`Nobody has the email ${email}. Leave it out for the first admin's link.${known}`);
}

/** It opens the database without claiming the data folder, so it works beside a running server. */
export async function signInLink(email: string | undefined, options: { data: string }): Promise<void> {
  const env = readEnvironment();
  const dataDir = resolve(options.data);
  if (!env.WEIR_DATABASE_URL && !existsSync(sqliteFile(dataDir))) {
    throw new SetupError(`There is no Weir database in ${dataDir}. Name the server's data folder with --data.`);
  }
  const store = await openStore(dataDir, env.WEIR_DATABASE_URL);
  try {
    const origin = env.WEIR_PUBLIC_URL?.origin ?? (await serverAddress(store).get());
    if (!origin) throw new SetupError('No server has run on this database. Start one with weir serve.');
    const person = choose(await new People(store).list(), email);
    const { id: personId } = person ?? OWNER;
    const name = actorName(person ?? OWNER);
    const token = await new Links(store).issue({ personId }, LINK_LIFETIME_MS.printed);
    await new Audit(store).record('command line', 'link.printed', { name });
    const effect = person?.passwordHash ? `sets a new password for ${name}` : `signs in as ${name}`;
    console.error(`This link ${effect}. ${PRINTED_LINK_TERMS}`);
    console.log(linkUrl(origin, token));
  } finally {
    await store.close();
  }
}
