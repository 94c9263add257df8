import { isIP } from 'node:net';
import type { FastifyError, FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Refusal } from '../refusal.ts';
import type { Weir } from '../weir.ts';
import type { Actor, Role } from './actor.ts';
import { chosenEmail } from './owner.ts';
import type { People } from './people.ts';
import { emailSchema, passwordSchema } from './schemas.ts';
import { purposeOf, signInByLink, signInByPassword } from './sign-in.ts';

/** Who a browser is signed in as. */
export interface Me {
  /** A person's id. An API key has none. */
  id: string | null;
  name: string;
  email: string | null;
  role: Role;
  hasPassword: boolean;
}

const OPEN = { config: { role: 'public' }, bodyLimit: 4096 } as const;

const credentials = z.strictObject({ email: emailSchema, password: passwordSchema });
const withToken = z.looseObject({ token: z.string() });

async function describe(people: People, { name, role, session }: Actor): Promise<Me> {
  if (!session) return { id: null, name, email: null, role, hasPassword: false };
  const person = await people.get(session.personId);
  const hasPassword = person.passwordHash !== null;
  return { id: person.id, name: person.name, email: chosenEmail(person.email), role, hasPassword };
}

/** A reverse proxy adds the address that it saw after whatever the client claimed. */
function addressOf({ ip, headers }: FastifyRequest, behindProxy: boolean): string {
  const forwarded = String(headers['x-forwarded-for']).split(',').at(-1)?.trim() ?? '';
  return behindProxy && isIP(forwarded) ? forwarded : ip;
}

/** What comes before being signed in, or sets a cookie. All else about accounts is in the router. */
export async function signInRoutes(app: FastifyInstance, { accounts, publicUrl }: Weir): Promise<void> {
  const { access, people, links, loadAuth } = accounts;
  app.addHook('onSend', async (_request, reply) => void reply.header('cache-control', 'no-store'));
  app.setErrorHandler<FastifyError>((error) => {
    throw error.statusCode === 413 ? new Refusal('PAYLOAD_TOO_LARGE', 'A sign-in request has at most 4 kB.') : error;
  });

  app.get('/api/auth/session', { config: OPEN.config }, async ({ headers }, reply): Promise<{ me: Me | null }> => {
    const actor = await access.identify(headers);
    if (actor?.session) reply.header('set-cookie', await (await loadAuth()).extend(headers.cookie ?? ''));
    return { me: actor ? await describe(people, actor) : null };
  });

  app.post('/api/auth/sign-in', OPEN, async (request, reply) => {
    const { email, password } = credentials.parse(request.body);
    const address = addressOf(request, publicUrl !== undefined);
    reply.header('set-cookie', await signInByPassword(accounts, { email, address }, password));
    return {};
  });

  app.post('/api/auth/read-link', OPEN, async ({ body }) =>
    purposeOf(accounts, await links.find(withToken.parse(body).token)),
  );

  app.post('/api/auth/use-link', OPEN, async ({ body }, reply) => {
    const { token, ...form } = withToken.parse(body);
    reply.header('set-cookie', await signInByLink(accounts, token, form));
    return {};
  });

  app.post('/api/auth/sign-out', OPEN, async ({ headers: { cookie } }, reply) => {
    if (cookie) reply.header('set-cookie', await (await loadAuth()).signOut(cookie));
    access.forget();
    return {};
  });
}
