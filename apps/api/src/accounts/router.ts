import { z } from 'zod';
import { byId, idSchema } from '../api/schemas.ts';
import { admin, rest, router, viewer } from '../api/trpc.ts';
import { Refusal } from '../refusal.ts';
import { LINK_LIFETIME_MS } from './links.ts';
import { actorName, chosenEmail } from './owner.ts';
import { labelSchema, nameSchema, newPasswordSchema, passwordSchema, profileSchema, roleSchema } from './schemas.ts';

const changesAccess = admin.use(({ ctx, next }) => next().finally(() => ctx.weir.accounts.access.forget()));

const person = viewer.use(({ ctx: { actor, weir }, next }) => {
  if (!actor.session) throw new Refusal('BAD_REQUEST', 'An API key has no account to change. Sign in as a person.');
  return next({ ctx: { session: actor.session } }).finally(() => weir.accounts.access.forget());
});

/** A person's own account. */
export const accountRouter = router({
  /** The first password comes with the email that it is used with. */
  setPassword: person
    .input(z.strictObject({ password: newPasswordSchema, current: passwordSchema, profile: profileSchema.optional() }))
    .mutation(async ({ ctx: { weir, session }, input: { password, current, profile } }) => {
      const { store, people, throttle, loadAuth } = weir.accounts;
      const { hashPassword, verifyPassword } = await loadAuth();
      const { id, email, passwordHash: hash } = await people.get(session.personId);
      if (hash && !(await throttle.attempt({ email }, () => verifyPassword({ hash, password: current })))) {
        throw new Refusal('FORBIDDEN', 'The current password is wrong.');
      }
      if (!profile && !chosenEmail(email)) throw new Refusal('BAD_REQUEST', 'Give an email to sign in with.');
      const newHash = await hashPassword(password);
      await store.write(async (tx) => {
        if (profile) await people.setProfile(tx, id, profile);
        await people.setPassword(tx, id, newHash, session.id);
      });
      return { ...profile };
    }),

  setProfile: person.input(profileSchema).mutation(async ({ ctx: { weir, session }, input }) => {
    await weir.store.write((tx) => weir.accounts.people.setProfile(tx, session.personId, input));
    return input;
  }),
});

export const peopleRouter = router({
  list: admin.query(async ({ ctx }) => {
    const { people, links } = ctx.weir.accounts;
    return {
      people: (await people.list()).map(({ passwordHash: _, ...one }) => ({ ...one, email: chosenEmail(one.email) })),
      invitations: await links.invitations(),
    };
  }),

  invite: admin
    .input(z.strictObject({ role: roleSchema, note: labelSchema.default('') }))
    .mutation(async ({ ctx: { weir, actor }, input }) => {
      const invitation = { ...input, issuerId: actor.session?.personId };
      const token = await weir.accounts.links.issue(invitation, LINK_LIFETIME_MS.invitation);
      return { token, origin: weir.publicUrl?.origin };
    }),

  withdrawInvitation: admin.input(byId).mutation(({ ctx, input }) => ctx.weir.accounts.links.withdraw(input.id)),

  resetPassword: admin.input(byId).mutation(async ({ ctx: { weir, actor }, input }) => {
    const { people, links } = weir.accounts;
    const name = actorName(await people.get(input.id));
    const token = await links.issue({ personId: input.id, issuerId: actor.session?.personId }, LINK_LIFETIME_MS.reset);
    return { name, token, origin: weir.publicUrl?.origin };
  }),

  setRole: changesAccess.input(byId.extend({ role: roleSchema })).mutation(async ({ ctx, input }) => {
    const { people } = ctx.weir.accounts;
    const name = actorName(await people.get(input.id));
    await people.setRole(input.id, input.role);
    return { name };
  }),

  remove: changesAccess.input(byId).mutation(async ({ ctx, input }) => {
    const { people } = ctx.weir.accounts;
    const name = actorName(await people.get(input.id));
    await people.remove(input.id);
    return { name };
  }),
});

const keySchema = z.object({
  id: z.string(),
  name: z.string(),
  role: roleSchema,
  ending: z.string(),
  createdBy: z.string(),
  createdAt: z.number(),
  lastUsedAt: z.number().nullable(),
});

export const keysRouter = router({
  list: admin
    .meta(rest('GET /keys', 'List the API keys'))
    .input(z.object({}).optional())
    .output(z.object({ keys: z.array(keySchema) }))
    .query(async ({ ctx }) => ({ keys: await ctx.weir.accounts.keys.list() })),

  create: admin
    .meta(rest('POST /keys', 'Make an API key; only this reply holds it'))
    .input(z.strictObject({ name: nameSchema, role: roleSchema }))
    .output(z.object({ id: z.string(), key: z.string() }))
    .mutation(({ ctx, input }) => ctx.weir.accounts.keys.create(input.name, input.role, ctx.actor.name)),

  revoke: changesAccess
    .meta(rest('DELETE /keys/{id}', 'Revoke an API key and end its open streams'))
    .input(byId)
    .output(z.object({ name: z.string() }))
    .mutation(({ ctx, input }) => ctx.weir.accounts.keys.revoke(input.id)),
});

export const auditRouter = router({
  list: admin
    .input(z.object({ cursor: idSchema.nullish(), actor: labelSchema.optional(), runs: z.boolean().default(true) }))
    .query(({ ctx, input }) => ctx.weir.accounts.audit.page(input)),
});
