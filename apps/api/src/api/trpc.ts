import { initTRPC } from '@trpc/server';
import { requireRole } from '../accounts/access.ts';
import type { Actor, Role } from '../accounts/actor.ts';
import type { Weir } from '../weir.ts';
import { toRefusal } from './errors.ts';

export interface Context {
  weir: Weir;
  actor: Actor | undefined;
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

// No procedure can be made but from one of these, so none can be left open.
const procedureFor = (role: Role) =>
  t.procedure.meta({ role }).use(({ ctx, next }) => next({ ctx: { actor: requireRole(ctx.actor, role) } }));

export const viewer = procedureFor('viewer');
export const operator = procedureFor('operator');
export const editor = procedureFor('editor');
export const admin = procedureFor('admin');
