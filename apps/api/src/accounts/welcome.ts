import { z } from 'zod';
import { Setting } from '../store/settings.ts';
import type { Store } from '../store/store.ts';
import type { Accounts } from './accounts.ts';
import { LINK_LIFETIME_MS, linkUrl } from './links.ts';
import { OWNER } from './owner.ts';

export const PRINTED_LINK_TERMS = `It works once, within ${LINK_LIFETIME_MS.printed / 60_000} minutes.`;

/** Where the server last listened, for links that are made outside it. */
export const serverAddress = (store: Store): Setting<string | undefined> =>
  new Setting(store, 'serverAddress', z.string().optional());

export interface Start {
  url: string;
  /** Whether a person reads the output. Otherwise it goes to a log. */
  atTerminal: boolean;
  opensBrowser: boolean;
  /** The command line that prints a link. */
  linkCommand: string;
}

export interface Welcome {
  lines: string[];
  browserUrl: string;
}

/**
 * How a starting server lets its owner in. Links are offered only until an admin has a password, and one is written
 * to a log only while the server has nobody, when there is no other way in.
 */
export async function welcome({ store, people, links }: Accounts, start: Start): Promise<Welcome> {
  const { url, atTerminal, opensBrowser, linkCommand } = start;
  const address = serverAddress(store);
  if ((await address.get()) !== url) await address.set(url);

  const admins = (await people.list()).filter(({ role }) => role === 'admin');
  if (admins.some(({ passwordHash }) => passwordHash)) {
    return { lines: [`If you cannot sign in, run: ${linkCommand}`], browserUrl: url };
  }
  const newLink = async (): Promise<string> =>
    linkUrl(url, await links.issue({ personId: OWNER.id }, LINK_LIFETIME_MS.printed));
  const browserUrl = opensBrowser ? await newLink() : url;
  if (admins.length > 0 && !atTerminal) return { lines: [`For a sign-in link, run: ${linkCommand}`], browserUrl };
  // At a terminal the printed link is a second one, for someone who prefers another browser to the one that opens.
  const printed = opensBrowser && !atTerminal ? browserUrl : await newLink();
  return { lines: [`Sign in: ${printed}`, `${PRINTED_LINK_TERMS} For another, run: ${linkCommand}`], browserUrl };
}
