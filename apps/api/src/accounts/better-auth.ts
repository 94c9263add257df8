// All that Weir takes from better-auth: sessions, their cookies, and passwords. None of its routes is served.
import type { BetterAuthOptions, BetterAuthPlugin, DBAdapter } from 'better-auth';
import { drizzleAdapter } from 'better-auth/adapters/drizzle';
import { APIError, createAuthEndpoint, isAPIError } from 'better-auth/api';
import { setSessionCookie } from 'better-auth/cookies';
import { betterAuth } from 'better-auth/minimal';
import { z } from 'zod';
import { log } from '../log.ts';
import { perConnection, type Store } from '../store/store.ts';
import type { Actor, Role } from './actor.ts';
import { actorName } from './owner.ts';

const SESSION_SECONDS = 90 * 24 * 3600;
const WRITES = ['create', 'update', 'updateMany', 'delete', 'deleteMany', 'consumeOne', 'incrementOne'] as const;

type Write = (query: never) => Promise<unknown>;

export interface AuthSettings {
  secret: string;
  cookiePrefix: string;
  publicUrl: URL | undefined;
}

/** The `Set-Cookie` headers for a reply. */
export type Cookies = string[];

export interface Auth {
  identify(cookie: string): Promise<Actor | undefined>;
  /** Moves the session's end further off, at most once a day. */
  extend(cookie: string): Promise<Cookies>;
  /** Gives nothing for a wrong email or password, and takes as long for either. */
  signIn(email: string, password: string): Promise<Cookies | undefined>;
  /** For a person who has proved who they are by a link. */
  startSession(personId: string): Promise<Cookies>;
  signOut(cookie: string): Promise<Cookies>;
  hashPassword(password: string): Promise<string>;
  verifyPassword(attempt: { hash: string; password: string }): Promise<boolean>;
}

/** better-auth's drizzle adapter, reading from `store.db` and making each write in a `store.write`. */
function adapterFor(store: Store, options: BetterAuthOptions): DBAdapter {
  const { people, sessions, passwords } = store.tables;
  const schema = { user: people, session: sessions, account: passwords };
  const provider = store.dialect === 'sqlite' ? 'sqlite' : 'pg';
  const adapterOn = perConnection((db) => drizzleAdapter(db, { provider, schema })(options));
  const writes = WRITES.map((method) => [
    method,
    (query: never) => store.write((tx) => (adapterOn(tx)[method] as Write)(query)),
  ]);
  const adapter: DBAdapter = {
    ...adapterOn(store.db),
    ...Object.fromEntries(writes),
    // better-auth hashes passwords inside its transactions, which would hold up every run's log.
    transaction: (work) => work(adapter),
  };
  return adapter;
}

const linkSessions = {
  id: 'link-sessions',
  endpoints: {
    startSession: createAuthEndpoint.serverOnly(
      { method: 'POST', body: z.object({ personId: z.string() }) },
      async (call) => {
        const { internalAdapter } = call.context;
        const user = await internalAdapter.findUserById(call.body.personId);
        if (!user) throw new APIError('UNAUTHORIZED');
        await setSessionCookie(call, { user, session: await internalAdapter.createSession(user.id) });
      },
    ),
  },
} satisfies BetterAuthPlugin;

const cookiesOf = ({ headers }: { headers: Headers }): Cookies => headers.getSetCookie();

export async function createAuth(store: Store, { secret, cookiePrefix, publicUrl }: AuthSettings): Promise<Auth> {
  const { api, $context } = betterAuth({
    secret,
    // Its scheme decides whether cookies are `Secure`. Nothing else of it is used.
    baseURL: publicUrl?.origin ?? 'http://localhost',
    database: (options: BetterAuthOptions) => adapterFor(store, options),
    telemetry: { enabled: false },
    logger: { level: 'error', log: (_level, message) => log.error(`Sign-in failed: ${message}`) },
    emailAndPassword: { enabled: true, disableSignUp: true },
    user: { additionalFields: { role: { type: 'string', input: false } } },
    session: { expiresIn: SESSION_SECONDS },
    // The tables leave out what only mail and outside identity providers need.
    advanced: { cookiePrefix, database: { validateSchema: false } },
    plugins: [linkSessions],
  });
  const { password: passwords } = await $context;
  const sending = (cookie: string) => ({ headers: new Headers({ cookie }), returnHeaders: true as const });

  return {
    async identify(cookie) {
      const { response } = await api.getSession({ ...sending(cookie), query: { disableRefresh: true } });
      if (!response) return undefined;
      const { user, session } = response;
      return { name: actorName(user), role: user.role as Role, session: { id: session.id, personId: user.id } };
    },
    extend: (cookie) => api.getSession(sending(cookie)).then(cookiesOf),
    signIn: (email, password) =>
      api.signInEmail({ body: { email, password }, returnHeaders: true }).then(cookiesOf, (error) => {
        if (isAPIError(error) && error.statusCode < 500) return undefined;
        throw error;
      }),
    startSession: (personId) => api.startSession({ body: { personId }, returnHeaders: true }).then(cookiesOf),
    signOut: (cookie) => api.signOut(sending(cookie)).then(cookiesOf),
    hashPassword: passwords.hash,
    verifyPassword: passwords.verify,
  };
}
