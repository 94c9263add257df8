import { initTRPC } from '@trpc/server';
import { requireRole } from '../accounts/access.ts';
import type { Actor, Role } from '../accounts/actor.ts';
import { auditMutation, isAudited } from '../accounts/audit-mutation.ts';
import type { Pace } from '../http/backpressure.ts';
import type { Weir } from '../weir.ts';
import { toRefusal } from './errors.ts';

export interface Context {
  weir: Weir;
  actor: Actor | undefined;
  /** Holds a subscription back while its client is not reading. */
  pace?: Pace;
}

type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';

export interface Meta {
  role?: Role;
  /** Also serves the procedure as REST, under `/api/v1`. */
  openapi?: { method: Method; path: `/${string}`; summary: string };
}

const t = initTRPC
  .context<Context>()
  .meta<Meta>()
  .create({
    isDev: false,
    errorFormatter({ shape, error }) {
      const { message, problems } = toRefusal(error);
      return { ...shape, message, data: { ...shape.data, problems } };
    },
  });

export const { router, mergeRouters } = t;

export function rest(route: `${Method} /${string}`, summary: string): Meta {
  const [method, path] = route.split(' ') as [Method, `/${string}`];
  return { openapi: { method, path, summary } };
}

// No procedure can be made but from one of these, so none can be left open or go unrecorded.
const procedureFor = (role: Role) =>
  t.procedure.meta({ role }).use(async ({ ctx, type, path, getRawInput, next }) => {
    const actor = requireRole(ctx.actor, role);
    const result = await next({ ctx: { actor } });
    if (type === 'mutation' && result.ok && isAudited(path)) {
      await auditMutation(ctx.weir.accounts.audit, { actor, path, input: await getRawInput(), output: result.data });
    }
    if (type !== 'subscription' || !result.ok || !ctx.pace) return result;
    return { ...result, data: ctx.pace(result.data as AsyncIterable<unknown>) };
  });

export const viewer = procedureFor('viewer');
export const operator = procedureFor('operator');
export const editor = procedureFor('editor');
export const admin = procedureFor('admin');
